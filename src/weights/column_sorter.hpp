#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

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

  static constexpr std::size_t longest_ranked_row = 192;

  /// Gives each column of a short row the number of columns that are below it.
  struct Ranker {
    void (*rank)(const std::int32_t* columns, std::size_t count, std::int32_t* ranks);
    std::size_t longest_row;
  };

  /// One for each instruction set that this processor has, the fastest first.
  static std::vector<Ranker> rankers();

  ColumnSorter() = default;
  explicit ColumnSorter(Ranker ranker) : ranker_(ranker) {}

  /// By ascending column. Valid until the next call.
  std::span<const Entry> sort(std::span<const Cell> cells, std::span<const BatchTerm> terms);

 private:
  bool place_by_rank(std::span<const Cell> cells, std::span<const BatchTerm> terms);
  std::span<const Entry> sort_by_radix(unsigned column_bits);

  Ranker ranker_ = rankers().front();
  std::array<std::int32_t, longest_ranked_row> columns_{};
  Buffer<Entry> entries_;
  Buffer<Entry> spare_;
};

}  // namespace tfidf
