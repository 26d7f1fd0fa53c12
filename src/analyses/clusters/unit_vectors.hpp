#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "counts/batch/dictionary.hpp"
#include "pipeline/corpus.hpp"

namespace tfidf {

/// One weight of a document, for a term that the centroids hold.
struct Coordinate {
  std::uint32_t term;
  float weight;
};

/// A document's weights, scaled to length 1.
struct UnitVector {
  std::span<const Coordinate> coordinates;

  /// The squared length of the other weights. Each counts as a term that no other document has.
  float own_part = 0;

  bool is_zero() const { return coordinates.empty() && own_part == 0; }
};

/// The vectors of consecutive documents.
struct VectorBatch {
  struct Head {
    std::uint32_t end;  ///< where its coordinates end
    float own_part;
  };

  std::uint64_t first_row = 0;
  std::span<const Head> heads;
  std::span<const Coordinate> coordinates;

  UnitVector operator[](std::size_t index) const {
    const std::uint32_t begin = index > 0 ? heads[index - 1].end : 0;
    return {coordinates.subspan(begin, heads[index].end - begin), heads[index].own_part};
  }
};

/// The terms that centroids hold, numbered in byte order: the `most` that are in most documents.
Dictionary commonest_terms(Corpus& corpus, std::size_t most);

/// Every document's vector, weighed once and packed, since k-means reads them many times.
class UnitVectors {
 public:
  /// Replays the corpus. What does not fit `memory` goes to a temporary file.
  UnitVectors(Job& job, Corpus& corpus, const Dictionary& terms, std::size_t memory);

  /// The number of documents.
  std::uint64_t size() const {
    return extents_.empty() ? 0 : extents_.back().first_row + extents_.back().rows;
  }

  /// How many threads `for_each` uses at most.
  std::size_t workers() const { return workers_; }

  /// Visits all batches in parallel, in no fixed order. `worker` is below `workers()`, and no two
  /// calls at a time have the same.
  void for_each(const std::function<void(const VectorBatch&, std::size_t worker)>& visit) const;

 private:
  class Packer;

  struct Extent {
    std::uint64_t first_row;
    std::uint64_t offset;
    std::size_t rows;
    std::size_t coordinates;
  };

  Job& job_;
  std::size_t workers_;
  SpillBuffer bytes_;
  std::vector<Extent> extents_;
};

}  // namespace tfidf
