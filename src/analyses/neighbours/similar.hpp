// Each document's nearest neighbours by cosine. docs/similar.md gives the method.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>

#include "analyses/common/shown_document.hpp"
#include "pipeline/job.hpp"
#include "support/walk.hpp"

namespace tfidf {

struct NeighbourRequest {
  static constexpr std::uint64_t all = std::numeric_limits<std::uint64_t>::max();

  std::uint64_t count = 10;  ///< for each document; at least 1
  double min_score = 0.5;
  std::optional<std::string> target_path;  ///< where to seek them, instead of in the input itself
};

struct SimilarPair {
  ShownDocument document;
  ShownDocument other;
  double score;
};

/// Reports the documents in input order, each with its best neighbour first and ties in input
/// order. A neighbour shares at least one term.
void find_similar(Job& job, Reading reading, const NeighbourRequest& request,
                  const Report<Parts<SimilarPair>>& report);

}  // namespace tfidf
