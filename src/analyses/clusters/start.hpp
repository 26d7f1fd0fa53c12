// Where k-means starts decides most of its quality. Sparse documents have many poor local optima,
// because each one's rare words hold it in whatever cluster it first joined. So the start is found
// on a sample, in two steps. Hartigan's method, which judges a move without that pull, sorts it
// into four times too many clusters, so that few mix two topics. The nearest of these are then
// merged.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "analyses/clusters/unit_vectors.hpp"

namespace tfidf {

/// Documents in input order, each cut down to its heaviest terms.
class Sample {
 public:
  /// The most that a sample occupies, near enough.
  static constexpr std::size_t memory = std::size_t{6} << 20;

  /// Which documents it takes depends only on their rows and the seed.
  Sample(const UnitVectors& vectors, const Corpus& corpus, std::uint64_t seed);

  std::size_t size() const { return documents_.size(); }
  UnitVector operator[](std::size_t index) const {
    const Document& document = documents_[index];
    return {{&coordinates_[document.begin], document.size}, document.own_part};
  }

 private:
  struct Document {
    std::uint64_t row;
    std::size_t begin;
    std::uint32_t size;
    float own_part;
  };

  void add(std::uint64_t row, const UnitVector& vector, std::vector<Coordinate>& scratch);

  Buffer<Document> documents_;
  Buffer<Coordinate> coordinates_;
};

/// What `choose_start` occupies, beside the sample.
std::size_t start_memory(std::size_t terms, std::uint32_t clusters);

/// Gives each document of the sample a cluster.
std::vector<std::uint32_t> choose_start(const Job& job, const Sample& sample, std::size_t terms,
                                        std::uint32_t clusters, std::uint64_t seed);

}  // namespace tfidf
