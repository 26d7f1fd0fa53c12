// Topics by spherical k-means. docs/clusters.md gives the method.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "analyses/common/shown_document.hpp"
#include "pipeline/job.hpp"
#include "support/walk.hpp"

namespace tfidf {

struct ClusterOptions {
  unsigned clusters = 10;
  std::uint64_t top = 8;  ///< keywords for each
  std::uint64_t seed = 0;
};

struct Cluster {
  std::uint64_t number;  ///< from 1, by falling size
  std::uint64_t size;
  std::string keywords;  ///< joined by ", "
  ShownDocument central;
};

struct ClusterAssignment {
  ShownDocument document;  ///< without its text
  std::uint64_t cluster;   ///< 0 for a document with no terms
};

/// Reports the clusters and then, if `report_assignments` is set, the cluster of each document that
/// is not blank, in input order.
void find_clusters(Job& job, Reading reading, const ClusterOptions& options,
                   const Report<Cluster>& report,
                   const Report<ClusterAssignment>& report_assignments);

}  // namespace tfidf
