#pragma once

#include <cstdint>
#include <span>

#include "support/storage/buffer.hpp"
#include "weights/row.hpp"

namespace tfidf {

/// Sorts the cells of a row by column, as the matrix formats need them.
class ColumnSorter {
 public:
  struct Entry {
    std::uint64_t column;
    double weight;
  };

  /// By ascending column. Valid until the next call.
  std::span<const Entry> sort(std::span<const Cell> cells, std::span<const BatchTerm> terms);

 private:
  bool place_by_rank(std::span<const Cell> cells, std::span<const BatchTerm> terms);
  std::span<const Entry> sort_by_radix(unsigned column_bits);

  Buffer<Entry> entries_;
  Buffer<Entry> spare_;
};

}  // namespace tfidf
