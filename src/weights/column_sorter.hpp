#pragma once

#include <cstdint>
#include <iterator>
#include <span>

#include "support/storage/buffer.hpp"
#include "weights/row.hpp"
#include "weights/sorting_network.hpp"

namespace tfidf {

/// Sorts the cells of a row by column, as the matrix formats need them.
class ColumnSorter {
 public:
  struct Entry {
    std::uint64_t column;
    double weight;
  };

  /// A sorted row, for a `for` loop. It unpacks keys as they are read, which saves a pass.
  class Sorted {
   public:
    Sorted begin() const { return *this; }
    static std::default_sentinel_t end() { return {}; }
    bool operator==(std::default_sentinel_t /*end*/) const { return at_ == cells_.size(); }
    void operator++() { ++at_; }
    Entry operator*() const {
      if (entries_ != nullptr) return entries_[at_];
      const std::uint32_t key = keys_[at_];
      return {key >> index_bits_, cells_[key & ((1U << index_bits_) - 1)].weight};
    }

   private:
    friend ColumnSorter;

    std::span<const Cell> cells_;
    const Entry* entries_ = nullptr;       ///< if the row was not sorted as keys
    const std::uint32_t* keys_ = nullptr;  ///< a cell's column, and below that its index
    unsigned index_bits_ = 0;
    std::size_t at_ = 0;
  };

  ColumnSorter() = default;
  explicit ColumnSorter(SortingNetwork network) : network_(network) {}

  /// By ascending column. Valid until the next call, if the cells are.
  Sorted sort(std::span<const Cell> cells, std::span<const BatchTerm> terms);

 private:
  bool pack_keys(std::span<const Cell> cells, std::span<const BatchTerm> terms,
                 unsigned index_bits);
  std::span<const Entry> sort_entries(std::span<const Cell> cells,
                                      std::span<const BatchTerm> terms);
  std::span<const Entry> sort_by_radix(unsigned column_bits);

  SortingNetwork network_ = sorting_networks().front();
  Buffer<std::uint32_t> keys_;
  Buffer<Entry> entries_;
  Buffer<Entry> spare_;
};

}  // namespace tfidf
