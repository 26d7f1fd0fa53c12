#include "analyses/clusters/start.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <mutex>
#include <random>

#include "analyses/clusters/ward.hpp"

namespace tfidf {
namespace {

constexpr double sample_documents = 20'000;
constexpr double sample_coordinates = 500'000;
constexpr std::size_t heaviest_terms = 64;
constexpr int most_sweeps = 12;

/// Merging takes cubic time, so it starts from no more than 256 clusters.
std::uint32_t fine_clusters(std::uint32_t clusters) {
  return clusters <= 64 ? 4 * clusters : std::max(clusters, 256U);
}

/// SplitMix64's finaliser, as a number from 0 up to 1.
double chance_of(std::uint64_t row, std::uint64_t seed) {
  std::uint64_t bits = (row + 1) * 0x9e3779b97f4a7c15 + seed * 0xd1b54a32d192ed03;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return static_cast<double>((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

/// One run of Hartigan's method. It raises the sum, over all clusters, of the length of the sum of
/// their documents. That equals the sum of each document's cosine with its centroid.
class HartiganRun {
 public:
  HartiganRun(const Sample& sample, std::size_t terms, std::uint32_t clusters, std::uint64_t seed)
      : sample_(sample),
        sums_(terms, clusters),
        squares_(clusters),
        lengths_(clusters),
        products_(sums_.stride()) {
    std::mt19937_64 random(seed);
    clusters_.reserve(sample.size());
    for (std::size_t index = 0; index < sample.size(); ++index) {
      clusters_.push_back(static_cast<std::uint32_t>(random() % clusters));
      const std::uint32_t cluster = clusters_.back();
      float product = 0;
      for (const auto [term, weight] : sample[index].coordinates) {
        product += sums_.at(term, cluster) * weight;
      }
      products_[cluster] = product;
      add(sample[index], cluster, 1);
    }
  }

  /// Moves each document in turn to where it adds most. Returns how many moved.
  std::size_t sweep() {
    std::size_t moved = 0;
    for (std::size_t index = 0; index < sample_.size(); ++index) {
      const UnitVector vector = sample_[index];
      const std::uint32_t home = clusters_[index];
      sums_.multiply(vector.coordinates, products_.data());
      products_[home] += vector.own_part;
      const std::uint32_t best = best_cluster(home);
      if (best == home) continue;
      add(vector, home, -1);
      add(vector, best, 1);
      clusters_[index] = best;
      ++moved;
    }
    return moved;
  }

  const ClusterTable& sums() const { return sums_; }
  const std::vector<std::uint32_t>& clusters() const { return clusters_; }

 private:
  /// What the document would add to the square of a cluster's length.
  double growth(std::size_t cluster) const { return 2 * products_[cluster] + 1; }

  /// Negative if the document would lengthen the cluster by more than `gain`. It compares the
  /// squares of the lengths, which spares a square root.
  double shortfall(std::size_t cluster, double gain) const {
    return gain * (2 * lengths_[cluster] + gain) - growth(cluster);
  }

  /// Most documents stay where they are, and this loop tells so in a few vector instructions. It
  /// adds up sign bits, because the compiler does not vectorise a comparison of doubles here.
  bool has_better_cluster(std::uint32_t home, double gain) const {
    const auto sign_of = [&](std::size_t cluster) {
      return std::bit_cast<std::uint64_t>(shortfall(cluster, gain)) >> 63;
    };
    std::uint64_t better = 0;
    for (std::size_t cluster = 0; cluster < lengths_.size(); ++cluster) better += sign_of(cluster);
    return better > sign_of(home);
  }

  std::uint32_t best_cluster(std::uint32_t home) const {
    constexpr double least_gain = 1e-5;  // rounding must not move a document back and forth
    double gain = lengths_[home] -
                  std::sqrt(std::max(squares_[home] - 2 * products_[home] + 1, 0.0)) + least_gain;
    if (!has_better_cluster(home, gain)) return home;
    std::uint32_t best = home;
    for (std::uint32_t cluster = 0; cluster < squares_.size(); ++cluster) {
      if (shortfall(cluster, gain) >= 0 || cluster == home) continue;
      gain = std::sqrt(squares_[cluster] + growth(cluster)) - lengths_[cluster];
      best = cluster;
    }
    return best;
  }

  /// `products_` holds the vector's dot products with the sums.
  void add(const UnitVector& vector, std::uint32_t cluster, float sign) {
    for (const auto [term, weight] : vector.coordinates) sums_.at(term, cluster) += sign * weight;
    squares_[cluster] = std::max(squares_[cluster] + 2 * sign * products_[cluster] + 1, 0.0);
    lengths_[cluster] = std::sqrt(squares_[cluster]);
  }

  const Sample& sample_;
  std::vector<std::uint32_t> clusters_;
  ClusterTable sums_;
  std::vector<double> squares_;
  std::vector<double> lengths_;
  std::vector<float> products_;
};

}  // namespace

Sample::Sample(const UnitVectors& vectors, const Corpus& corpus, std::uint64_t seed) {
  const auto cells = static_cast<double>(corpus.vocabulary().tally().cells);
  const double documents =
      std::min(static_cast<double>(corpus.totals().documents.with_text), cells);
  const double share = std::min(sample_documents / documents,
                                sample_coordinates / std::min(cells, heaviest_terms * documents));
  std::mutex mutex;
  std::vector<Coordinate> scratch;
  vectors.for_each([&](const VectorBatch& batch, std::size_t /*worker*/) {
    for (std::size_t index = 0; index < batch.rows.size(); ++index) {
      const std::uint64_t row = batch.rows.first() + index;
      if (chance_of(row, seed) >= share || batch[index].is_zero()) continue;
      const std::lock_guard lock(mutex);
      add(row, batch[index], scratch);
    }
  });
  std::ranges::sort(documents_, {}, &Document::row);
}

void Sample::add(std::uint64_t row, const UnitVector& vector, std::vector<Coordinate>& scratch) {
  scratch.assign(vector.coordinates.begin(), vector.coordinates.end());
  float own_part = vector.own_part;
  if (scratch.size() > heaviest_terms) {
    std::ranges::stable_sort(scratch, std::greater(), &Coordinate::weight);
    for (const Coordinate& light : std::span(scratch).subspan(heaviest_terms))
      own_part += light.weight * light.weight;
    scratch.resize(heaviest_terms);
  }
  documents_.push_back(
      {row, coordinates_.size(), static_cast<std::uint32_t>(scratch.size()), own_part});
  coordinates_.reserve(coordinates_.size() + scratch.size());
  coordinates_.append(scratch);
}

std::size_t start_memory(std::size_t terms, std::uint32_t clusters) {
  return ClusterTable::memory(terms, fine_clusters(clusters));
}

std::vector<std::uint32_t> choose_start(const Job& job, const Sample& sample, std::size_t terms,
                                        std::uint32_t clusters, std::uint64_t seed) {
  HartiganRun run(sample, terms, fine_clusters(clusters), seed);
  for (int sweep = 0; sweep < most_sweeps && run.sweep() > sample.size() / 200; ++sweep)
    check_stop(job.stop);
  const std::vector<std::uint32_t> merged = merge_nearest_clusters(run.sums(), clusters);
  std::vector<std::uint32_t> start = run.clusters();
  for (std::uint32_t& cluster : start) cluster = merged[cluster];
  return start;
}

}  // namespace tfidf
