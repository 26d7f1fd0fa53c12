// The most unusual documents. docs/formulas.md gives the score.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "analyses/common/shown_document.hpp"
#include "pipeline/job.hpp"
#include "pipeline/models.hpp"
#include "support/walk.hpp"

namespace tfidf {

struct RareDocument {
  ShownDocument document;
  double score;
  std::uint64_t repeats;  ///< the documents with this set of terms, itself included
  std::span<const std::string_view> rarest_terms;  ///< those whose idf reaches the score
};

/// Reports the `count` rarest documents, highest score first and ties in input order. Rarity is
/// judged by `model`, or by the input itself if that is null.
void find_rare(Job& job, SharedModel model, Reading reading, std::uint64_t count,
               const Report<RareDocument>& report);

}  // namespace tfidf
