#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "analyses/common/score_shares.hpp"
#include "analyses/neighbours/vectors/vector_corpus.hpp"

namespace tfidf::neighbours {

/// Tells which terms make up the cosine of two documents. Each thread has its own.
class PairExplainer {
 public:
  /// The corpus must have kept its terms.
  explicit PairExplainer(const VectorCorpus& corpus) : corpus_(corpus) {}

  /// See `largest_shares`. The result is valid until the next call.
  std::string_view explain(DocumentRow document, DocumentRow other);

 private:
  const VectorCorpus& corpus_;
  std::vector<std::pair<std::uint32_t, double>> weights_;  ///< the document's, by term
  std::vector<std::pair<std::string, double>> products_;
  std::vector<ScoreShare> shares_;
  Buffer<char> vector_scratch_;
  Buffer<char> term_scratch_;
  std::string why_;
};

}  // namespace tfidf::neighbours
