#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "analyses/clusters/cluster_table.hpp"

namespace tfidf {

/// Merges the clusters whose summed weights are in `sums` until `wanted` are left, by Ward's method
/// on the Hellinger distance between their shares of each term. Unlike the cosine, that distance is
/// not ruled by a cluster's one top term, so a hashtag's cluster finds the words that go with it.
/// Returns the new cluster of each old one.
std::vector<std::uint32_t> merge_nearest_clusters(const ClusterTable& sums, std::size_t wanted);

}  // namespace tfidf
