#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "analyses/clusters/kmeans.hpp"

namespace tfidf {

/// The result of k-means, after `KMeans::summarise`.
struct FinishedClusters {
  const SpillList& terms;
  const UnitVectors& vectors;
  const KMeans& kmeans;
  std::span<const KMeans::Summary> summaries;
};

/// For each cluster, the terms that it holds more often than the rest, by their log-likelihood
/// ratio. A lone cluster has no rest, and gets its commonest terms.
class ClusterKeywords {
 public:
  ClusterKeywords(Job& job, const FinishedClusters& clusters, std::uint64_t top, Budget memory);

  /// Joined by commas, best first. The result may lie in `scratch`.
  std::string_view of(std::uint32_t cluster, Buffer<char>& scratch) const {
    return joined_.get(cluster, scratch);
  }

 private:
  SpillList joined_;
};

}  // namespace tfidf
