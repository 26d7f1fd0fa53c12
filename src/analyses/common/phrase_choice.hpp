// With --ngrams, a group's best terms are mostly pieces of one another. This chooses those that
// each say something new. docs/keywords.md gives the rules.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "analyses/common/group_records.hpp"
#include "options/term_settings.hpp"

namespace tfidf {

struct PhraseCandidate {
  std::string text;  ///< with a space between its words
  double score;
  std::uint64_t count;  ///< the group's records that hold it
};

/// Whether the terms are words and phrases, so that some must be chosen.
inline bool has_phrases(const TermSettings& settings) {
  return settings.ngrams.max > 1 && !settings.char_ngrams && !settings.hash;
}

/// How many of a group's best terms to choose `top` from.
std::uint64_t phrase_candidates_for(std::uint64_t top);

/// `candidates` are best first, and `records` has loaded them. Returns the indices of at most
/// `top`, in order.
std::vector<std::uint32_t> choose_phrases(std::span<const PhraseCandidate> candidates,
                                          std::uint64_t top, GroupRecords& records);

}  // namespace tfidf
