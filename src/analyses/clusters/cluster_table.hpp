#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "analyses/clusters/unit_vectors.hpp"
#include "support/storage/buffer.hpp"
#include "support/storage/zero_in_parallel.hpp"

namespace tfidf {

/// A number for each term and cluster. One term's numbers lie side by side, so a document is
/// multiplied with all clusters at once, by a few vector loads for each of its terms.
class ClusterTable {
 public:
  ClusterTable(std::size_t terms, std::size_t clusters)
      : terms_(terms),
        clusters_(clusters),
        stride_(stride_for(clusters)),
        values_(terms * stride_) {
    zero_in_parallel(std::span(values_));
  }

  static std::size_t memory(std::size_t terms, std::size_t clusters) {
    return terms * stride_for(clusters) * sizeof(float);
  }

  std::size_t terms() const { return terms_; }
  std::size_t clusters() const { return clusters_; }

  /// The number of clusters, rounded up to whole vectors.
  std::size_t stride() const { return stride_; }

  float& at(std::size_t term, std::size_t cluster) { return values_[term * stride_ + cluster]; }
  float at(std::size_t term, std::size_t cluster) const {
    return values_[term * stride_ + cluster];
  }

  /// Fills `products`, which has `stride()` elements, with the dot product for each cluster.
  void multiply(std::span<const Coordinate> coordinates, float* products) const {
    for (std::size_t first = 0; first < stride_; first += most_vectors * width) {
      multiply_some<most_vectors>(coordinates, first, products);
    }
  }

 private:
  using Floats = float __attribute__((vector_size(16)));
  static constexpr std::size_t width = sizeof(Floats) / sizeof(float);
  static constexpr std::size_t most_vectors = 12;  // x86-64 has 16 vector registers

  static std::size_t stride_for(std::size_t clusters) {
    return (clusters + width - 1) / width * width;
  }

  /// Takes up to `vectors` vectors of clusters, whose sums stay in registers for the whole
  /// document.
  template <std::size_t vectors>
  void multiply_some(std::span<const Coordinate> coordinates, std::size_t first,
                     float* products) const {
    if constexpr (vectors > 1) {
      if (first + vectors * width > stride_)
        return multiply_some<vectors - 1>(coordinates, first, products);
    }
    std::array<Floats, vectors> sums{};
    for (const auto [term, weight] : coordinates) {
      const auto* const row = reinterpret_cast<const Floats*>(&values_[term * stride_ + first]);
      for (std::size_t index = 0; index < vectors; ++index) sums[index] += row[index] * weight;
    }
    std::memcpy(products + first, sums.data(), sizeof sums);
  }

  std::size_t terms_;
  std::size_t clusters_;
  std::size_t stride_;
  Buffer<float> values_;
};

}  // namespace tfidf
