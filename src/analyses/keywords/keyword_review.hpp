#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "analyses/common/group_records.hpp"
#include "analyses/common/shown_document.hpp"
#include "analyses/keywords/best_terms.hpp"
#include "analyses/keywords/group_index.hpp"
#include "analyses/keywords/term_table.hpp"

namespace tfidf {

/// A term that a group lists.
struct Keyword {
  static constexpr std::size_t most_examples = 3;

  std::uint64_t group;
  ScoredTerm term;
  std::uint64_t example_count = 0;
  /// Records of the group that hold the term, the most typical first. See `KeywordReview::example`.
  std::array<std::uint64_t, most_examples> examples{};
};

/// A second look at the records, once each group's best terms are known. It leaves out phrases that
/// say the same, and finds typical records.
class KeywordReview {
 public:
  struct Task {
    std::uint64_t top;
    bool chooses_phrases;
    bool finds_examples;
  };

  /// Does all the work, in one replay.
  KeywordReview(Job& job, Corpus& corpus, const GroupIndex& groups, const TermTable& terms,
                const BestTerms& best, const Task& task, Budget memory);

  /// By group, and then best first.
  void for_each(const Visitor<Keyword>& visit) const;

  /// The result may lie in `scratch`.
  ShownDocument example(std::uint64_t number, Buffer<char>& scratch) const {
    return ShownDocument::from(documents_.get(number, scratch));
  }

 private:
  void gather_records(Job& job, Corpus& corpus, const GroupIndex& groups, const BestTerms& best,
                      GroupRecords& records);
  void review(std::uint64_t group, std::span<const ScoredTerm> best, GroupRecords& records);

  const TermTable& terms_;
  Task task_;
  SpillList documents_;
  SpillArray<Keyword> keywords_;
  Budget for_candidates_;
  Buffer<char> scratch_;
};

}  // namespace tfidf
