#pragma once

#include <cstdint>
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

  ColumnSorter() = default;
  explicit ColumnSorter(SortingNetwork network) : network_(network) {}

  /// By ascending column. Valid until the next call.
  std::span<const Entry> sort(std::span<const Cell> cells, std::span<const BatchTerm> terms);

 private:
  bool sort_by_network(std::span<const Cell> cells, std::span<const BatchTerm> terms);
  std::span<const Entry> sort_by_radix(unsigned column_bits);

  SortingNetwork network_ = sorting_networks().front();
  Buffer<std::uint32_t> keys_;
  Buffer<Entry> entries_;
  Buffer<Entry> spare_;
};

}  // namespace tfidf
