#pragma once

#include <cstdint>
#include <span>

#include "analyses/common/vector_store.hpp"
#include "analyses/neighbours/vectors/unit_vector.hpp"
#include "support/storage/buffer.hpp"
#include "weights/row.hpp"
#include "weights/vocabulary.hpp"

namespace tfidf::neighbours {

/// The order of terms in every vector. Any fixed order gives the right pairs, but only one from
/// rare to common gives them quickly. Thread-safe.
class RarityOrder {
 public:
  /// The key of a term that only one document has.
  static constexpr std::uint64_t unshared = 0;

  RarityOrder(const Vocabulary& vocabulary, const Formula& formula);

  /// A rarer term has a smaller key. The low 32 bits are the term's column.
  std::uint64_t key(const BatchTerm& term) const;

 private:
  double highest_idf_;
  bool only_unshared_have_highest_idf_;

  /// If the idf says nothing of the df: the bit width of each column's df. The columns of a large
  /// vocabulary share places, which hold the largest.
  Buffer<std::uint8_t> df_widths_;
};

/// Turns the rows of one batch after another into `UnitVector`s.
class VectorMaker final : public VectorPacker {
 public:
  /// It appends to `termless` the row of each document that is not blank but has no terms.
  VectorMaker(const RarityOrder& order, double threshold, SpillBuffer& termless)
      : order_(order), least_mass_(least_mass(threshold)), termless_(termless) {}

  void start_batch(std::span<const BatchTerm> terms) override;

  /// Appends nothing for a document that cannot reach the threshold with any other.
  void pack(const Row& row, Buffer<char>& out) override;

 private:
  struct KeyedWeight {
    std::uint64_t key;
    double weight;
  };

  void sort_cells(std::span<const Cell> cells);

  const RarityOrder& order_;
  double least_mass_;
  SpillBuffer& termless_;
  Buffer<std::uint64_t> keys_;  ///< of the batch's terms
  Buffer<KeyedWeight> sorted_;
};

}  // namespace tfidf::neighbours
