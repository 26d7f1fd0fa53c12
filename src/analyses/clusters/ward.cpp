#include "analyses/clusters/ward.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace tfidf {
namespace {

/// What Ward's criterion loses by merging each two clusters.
class MergeCosts {
 public:
  explicit MergeCosts(const ClusterTable& sums)
      : size_(sums.clusters()), masses_(size_), costs_(size_ * size_) {
    std::vector<double> overlaps(size_ * size_);
    std::vector<std::pair<std::size_t, double>> roots;
    for (std::size_t term = 0; term < sums.terms(); ++term) {
      roots.clear();
      for (std::size_t cluster = 0; cluster < size_; ++cluster) {
        const double sum = sums.at(term, cluster);
        if (sum <= 1e-6) continue;  // what rounding left of documents that moved away
        masses_[cluster] += sum;
        const double root = std::sqrt(sum);
        for (const auto& [other, other_root] : roots)
          overlaps[cluster * size_ + other] += root * other_root;
        roots.emplace_back(cluster, root);
      }
    }
    for (std::size_t a = 0; a < size_; ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        const double product = masses_[a] * masses_[b];
        if (product == 0) continue;
        cost(a, b) = (1 - overlaps[a * size_ + b] / std::sqrt(product)) * product /
                     (masses_[a] + masses_[b]);
      }
    }
  }

  double& cost(std::size_t a, std::size_t b) {
    return costs_[std::max(a, b) * size_ + std::min(a, b)];
  }

  /// The update of Lance and Williams. The merged cluster takes the place of `kept`.
  void merge(std::size_t kept, std::size_t gone) {
    for (std::size_t other = 0; other < size_; ++other) {
      const double mass = masses_[other];
      if (other == kept || other == gone || mass == 0) continue;
      cost(kept, other) = ((masses_[kept] + mass) * cost(kept, other) +
                           (masses_[gone] + mass) * cost(gone, other) - mass * cost(kept, gone)) /
                          (masses_[kept] + masses_[gone] + mass);
    }
    masses_[kept] += masses_[gone];
  }

 private:
  std::size_t size_;
  std::vector<double> masses_;
  std::vector<double> costs_;
};

}  // namespace

std::vector<std::uint32_t> merge_nearest_clusters(const ClusterTable& sums, std::size_t wanted) {
  std::vector<std::uint32_t> merged_into(sums.clusters());
  std::iota(merged_into.begin(), merged_into.end(), 0);
  if (sums.clusters() <= wanted) return merged_into;

  MergeCosts costs(sums);
  std::vector<std::uint32_t> left = merged_into;
  while (left.size() > wanted) {
    double least = std::numeric_limits<double>::infinity();
    std::uint32_t kept = left[0];
    std::uint32_t gone = left[1];
    for (std::size_t a = 0; a < left.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        if (costs.cost(left[a], left[b]) >= least) continue;
        least = costs.cost(left[a], left[b]);
        kept = left[b];
        gone = left[a];
      }
    }
    costs.merge(kept, gone);
    std::ranges::replace(merged_into, gone, kept);
    std::erase(left, gone);
  }
  for (std::uint32_t& cluster : merged_into) {
    cluster = static_cast<std::uint32_t>(std::ranges::find(left, cluster) - left.begin());
  }
  return merged_into;
}

}  // namespace tfidf
