#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "analyses/common/vector_store.hpp"
#include "counts/batch/dictionary.hpp"

namespace tfidf {

/// One weight of a document, for a term that the centroids hold.
struct Coordinate {
  std::uint32_t term;
  float weight;
};

/// A document's weights, scaled to length 1.
struct UnitVector {
  std::span<const Coordinate> coordinates;

  /// The squared length of its weights for terms that the centroids do not hold. Those terms are
  /// treated as if no other document had them.
  float own_part = 0;

  bool is_zero() const { return coordinates.empty() && own_part == 0; }
};

/// The vectors of consecutive documents.
struct VectorBatch {
  SpillList::Range rows;  ///< each is its `own_part`, and then its coordinates

  UnitVector operator[](std::size_t index) const {
    const std::string_view bytes = rows[index];
    const auto* const head = reinterpret_cast<const float*>(bytes.data());
    return {{reinterpret_cast<const Coordinate*>(head + 1), bytes.size() / sizeof(Coordinate)},
            *head};
  }
};

/// The terms that centroids hold: the `most` that are in most documents, numbered in byte order.
struct CentroidTerms {
  /// `memory` is for the texts.
  CentroidTerms(Corpus& corpus, std::size_t most, Budget memory, TempSpace& temp);

  Dictionary columns;  ///< finds a term by its column, since its text may be of any length
  SpillList texts;
};

/// Every document's vector, for the rounds of k-means.
class UnitVectors {
 public:
  UnitVectors(Job& job, Corpus& corpus, const CentroidTerms& terms, Budget memory);

  /// The number of documents.
  std::uint64_t size() const { return store_.vectors.size(); }

  /// How many threads `for_each` uses at most.
  std::size_t workers() const { return workers_; }

  /// Visits all batches in parallel, in no fixed order. `worker` is below `workers()`, and no two
  /// calls at a time have the same.
  void for_each(const std::function<void(const VectorBatch&, std::size_t worker)>& visit) const;

 private:
  Job& job_;
  std::size_t workers_;
  VectorStore store_;
  std::vector<std::uint64_t> cuts_{0};  ///< the rows at which batches start, and then the end
};

}  // namespace tfidf
