#include "analyses/clusters/kmeans.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "support/monitor.hpp"
#include "support/storage/zero_in_parallel.hpp"

namespace tfidf {
namespace {

// This leaves room for the sum of 2^38 documents.
constexpr float fixed_point_one = 0x1p24F;

// A large run makes its many early rounds on about this many documents. It also skips the last
// rounds, which move only the few that lie between two clusters.
constexpr std::uint64_t early_documents = 100'000;
constexpr std::uint64_t settled_one_in = 200;
constexpr int most_rounds = 100;

void add_atomically(std::int64_t& sum, std::int64_t amount) {
  std::atomic_ref(sum).fetch_add(amount, std::memory_order_relaxed);
}

/// Most documents stay where they are, and this loop tells so in a few vector instructions.
int count_above(std::span<const float> values, float bar) {
  int count = 0;
  for (const float value : values) count += value > bar ? 1 : 0;
  return count;
}

}  // namespace

KMeans::KMeans(const UnitVectors& vectors, std::size_t terms, std::uint32_t clusters, Budget memory,
               TempSpace& temp)
    : vectors_(vectors),
      terms_(terms),
      clusters_(clusters),
      sums_((terms + 1) * clusters),
      centroids_(terms, clusters),
      inverse_lengths_(clusters),
      assignments_(memory, temp) {}

void KMeans::run(const Sample& sample, std::span<const std::uint32_t> start) {
  clear_sums();
  const std::size_t parts = vectors_.workers();
  in_parallel(parts, [&](std::size_t part) {
    for (std::size_t index = part; index < sample.size(); index += parts) {
      add(sample[index], start[index], 1);
    }
  });
  update_centroids();
  clear_sums();
  const std::uint64_t step = std::max<std::uint64_t>(vectors_.size() / early_documents, 1);
  assign(step, true);
  update_centroids();
  if (step > 1) settle(step);
  settle(1);
}

void KMeans::settle(std::uint64_t step) {
  const bool is_large = vectors_.size() > early_documents;
  for (int round = 0; round < most_rounds; ++round) {
    const Moves moves = assign(step, false);
    update_centroids();
    if (moves.moved <= (is_large ? moves.documents / settled_one_in : 0)) return;
  }
}

void KMeans::add(const UnitVector& vector, std::uint32_t cluster, int sign) {
  const auto add_to = [&](std::size_t term, float value) {
    add_atomically(sums_[term * clusters_ + cluster],
                   sign * static_cast<std::int64_t>(value * fixed_point_one));
  };
  for (const auto [term, weight] : vector.coordinates) add_to(term, weight);
  if (vector.own_part > 0) add_to(terms_, vector.own_part);
}

void KMeans::clear_sums() {
  zero_in_parallel(std::span(sums_));
}

void KMeans::update_centroids() {
  // The parts are fixed, so that their sums round the same with any number of threads.
  constexpr std::size_t parts = 16;
  const auto for_each_sum = [&](const auto& visit) {
    in_parallel(parts, [&](std::size_t part) {
      for (std::size_t term = part * terms_ / parts; term < (part + 1) * terms_ / parts; ++term) {
        for (std::size_t cluster = 0; cluster < clusters_; ++cluster) {
          visit(part, term, cluster,
                static_cast<double>(sums_[term * clusters_ + cluster]) / fixed_point_one);
        }
      }
    });
  };
  std::vector<std::vector<double>> squares(parts, std::vector<double>(clusters_));
  for_each_sum([&](std::size_t part, std::size_t /*term*/, std::size_t cluster, double sum) {
    squares[part][cluster] += sum * sum;
  });
  for (std::size_t cluster = 0; cluster < clusters_; ++cluster) {
    double square = static_cast<double>(sums_[terms_ * clusters_ + cluster]) / fixed_point_one;
    for (const auto& part : squares) square += part[cluster];
    inverse_lengths_[cluster] = square > 0 ? static_cast<float>(1 / std::sqrt(square)) : 0;
  }
  for_each_sum([&](std::size_t /*part*/, std::size_t term, std::size_t cluster, double sum) {
    centroids_.at(term, cluster) = static_cast<float>(sum * inverse_lengths_[cluster]);
  });
}

inline void KMeans::cosines_of(const UnitVector& vector, std::uint32_t home,
                               std::vector<float>& cosines) const {
  centroids_.multiply(vector.coordinates, cosines.data());
  if (home != no_cluster) cosines[home] += vector.own_part * inverse_lengths_[home];
}

KMeans::Moves KMeans::assign(std::uint64_t step, bool first_time) {
  std::atomic<std::uint64_t> moved = 0;
  std::atomic<std::uint64_t> documents = 0;
  std::vector<Buffer<char>> scratches(vectors_.workers());
  vectors_.for_each([&](const VectorBatch& batch, std::size_t worker) {
    const std::size_t rows = batch.rows.size();
    std::vector<std::uint32_t> clusters(rows, no_cluster);
    if (!first_time)
      std::ranges::copy(clusters_of(batch.rows.first(), rows, scratches[worker]), clusters.begin());
    std::vector<float> cosines(centroids_.stride());
    Moves moves;
    for (std::size_t index = (step - batch.rows.first() % step) % step; index < rows;
         index += step) {
      const UnitVector vector = batch[index];
      if (vector.is_zero()) continue;
      ++moves.documents;
      const std::uint32_t home = clusters[index];
      cosines_of(vector, home, cosines);
      const auto candidates = std::span(cosines).first(clusters_);
      if (home != no_cluster && count_above(candidates, cosines[home]) == 0) continue;
      clusters[index] =
          static_cast<std::uint32_t>(std::ranges::max_element(candidates) - candidates.begin());
      if (home != no_cluster) add(vector, home, -1);
      add(vector, clusters[index], 1);
      ++moves.moved;
    }
    assignments_.write(batch.rows.first() * sizeof(std::uint32_t), bytes_of(std::span(clusters)));
    moved += moves.moved;
    documents += moves.documents;
  });
  return {moved, documents};
}

std::vector<KMeans::Summary> KMeans::summarise() {
  const auto include = [](Summary& summary, const Summary& more) {
    summary.size += more.size;
    if (more.central_cosine > summary.central_cosine ||
        (more.central_cosine == summary.central_cosine && more.central_row < summary.central_row)) {
      summary.central_cosine = more.central_cosine;
      summary.central_row = more.central_row;
    }
  };
  clear_sums();
  std::vector<std::vector<Summary>> found(vectors_.workers(), std::vector<Summary>(clusters_));
  vectors_.for_each([&](const VectorBatch& batch, std::size_t worker) {
    Buffer<char> scratch;
    const auto clusters = clusters_of(batch.rows.first(), batch.rows.size(), scratch);
    std::vector<float> cosines(centroids_.stride());
    for (std::size_t index = 0; index < clusters.size(); ++index) {
      const std::uint32_t cluster = clusters[index];
      if (cluster == no_cluster) continue;
      cosines_of(batch[index], cluster, cosines);
      // Rounding keeps the noise in the last bits from breaking a tie.
      include(found[worker][cluster],
              {1, batch.rows.first() + index, std::rint(cosines[cluster] * 0x1p18F) * 0x1p-18F});
      for (const Coordinate& held : batch[index].coordinates)
        add_atomically(sums_[std::size_t{held.term} * clusters_ + cluster], 1);
    }
  });
  std::vector<Summary> summaries(clusters_);
  for (const auto& part : found) {
    for (std::size_t cluster = 0; cluster < clusters_; ++cluster)
      include(summaries[cluster], part[cluster]);
  }
  return summaries;
}

std::span<const std::uint32_t> KMeans::clusters_of(std::uint64_t first_row, std::size_t rows,
                                                   Buffer<char>& scratch) const {
  const std::string_view bytes =
      assignments_.read(first_row * sizeof(std::uint32_t), rows * sizeof(std::uint32_t), scratch);
  return {reinterpret_cast<const std::uint32_t*>(bytes.data()), rows};
}

}  // namespace tfidf
