#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "analyses/clusters/cluster_table.hpp"
#include "analyses/clusters/start.hpp"
#include "analyses/clusters/unit_vectors.hpp"

namespace tfidf {

/// The cluster of a document that has no terms.
inline constexpr std::uint32_t no_cluster = std::numeric_limits<std::uint32_t>::max();

/// Spherical k-means by Lloyd's method, over all documents. Clusters are summed in fixed point, so
/// the result does not depend on the order in which threads add to them.
class KMeans {
 public:
  struct Summary {
    std::uint64_t size = 0;
    std::uint64_t central_row = 0;  ///< the earliest of the documents nearest to the centroid
    float central_cosine = -2;
  };

  /// What the centroids and sums occupy.
  static std::size_t memory(std::size_t terms, std::size_t clusters) {
    return ClusterTable::memory(terms, clusters) + (terms + 1) * clusters * sizeof(std::int64_t);
  }

  /// Each document's cluster is kept in `memory`, and beyond that in a temporary file.
  KMeans(const UnitVectors& vectors, std::size_t terms, std::uint32_t clusters, Budget memory,
         TempSpace& temp);

  /// Starts from the centroids of the sample's clusters, and moves documents until few do.
  void run(const Sample& sample, std::span<const std::uint32_t> start);

  /// Ends the run.
  std::vector<Summary> summarise();

  /// After `summarise`: how many documents of the cluster hold the term.
  std::uint64_t documents_with(std::size_t term, std::uint32_t cluster) const {
    return sums_[term * clusters_ + cluster];
  }

  /// The clusters of consecutive documents. They may lie in `scratch`. Thread-safe.
  std::span<const std::uint32_t> clusters_of(std::uint64_t first_row, std::size_t rows,
                                             Buffer<char>& scratch) const;

 private:
  struct Moves {
    std::uint64_t moved = 0;
    std::uint64_t documents = 0;
  };

  void add(const UnitVector& vector, std::uint32_t cluster, int sign);
  void clear_sums();
  void update_centroids();
  void cosines_of(const UnitVector& vector, std::uint32_t home, std::vector<float>& cosines) const;

  /// One round over every `step`th document. The others keep their cluster, or have none.
  Moves assign(std::uint64_t step, bool first_time);
  void settle(std::uint64_t step);

  const UnitVectors& vectors_;
  std::size_t terms_;
  std::uint32_t clusters_;
  Buffer<std::int64_t> sums_;  ///< by term and cluster, and in a last row those of `own_part`
  ClusterTable centroids_;
  std::vector<float> inverse_lengths_;  ///< of each cluster's sum; 0 if it is empty
  SpillBuffer assignments_;
};

}  // namespace tfidf
