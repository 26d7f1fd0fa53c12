// Comparison sorts spend their time on mispredicted branches. A row is short and its columns are
// distinct, so it is faster to count, without a branch, how many columns lie below each one.
#include "weights/column_sorter.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

namespace tfidf {
namespace {

using FourColumns = std::int32_t __attribute__((vector_size(16)));

constexpr std::size_t longest_ranked_row = 384;
constexpr std::size_t ranked_at_once = 16;

/// How many of `columns` are less than each of the `ranked_at_once` from `first`.
std::array<std::int32_t, ranked_at_once> ranks_among(std::span<const std::int32_t> columns,
                                                     const std::int32_t* first) {
  std::array<FourColumns, ranked_at_once / 4> batch;
  std::array<FourColumns, ranked_at_once / 4> ranks{};
  std::memcpy(&batch, first, sizeof batch);
  for (const std::int32_t column : columns) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < batch.size(); ++i) ranks[i] -= batch[i] > column;  // true is -1
  }
  return std::bit_cast<std::array<std::int32_t, ranked_at_once>>(ranks);
}

}  // namespace

std::span<const ColumnSorter::Entry> ColumnSorter::sort(std::span<const Cell> cells,
                                                        std::span<const BatchTerm> terms) {
  entries_.resize(cells.size());
  if (!place_by_rank(cells, terms)) {
    std::transform(cells.begin(), cells.end(), entries_.begin(), [&](const Cell& cell) {
      return Entry{terms[cell.term].column, cell.weight};
    });
    std::sort(entries_.begin(), entries_.end(),
              [](const Entry& a, const Entry& b) { return a.column < b.column; });
  }
  return entries_;
}

bool ColumnSorter::place_by_rank(std::span<const Cell> cells, std::span<const BatchTerm> terms) {
  const std::size_t count = cells.size();
  if (count > longest_ranked_row) return false;
  std::array<std::int32_t, longest_ranked_row + ranked_at_once> columns;
  std::uint64_t all_bits = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t column = terms[cells[i].term].column;
    all_bits |= column;
    columns[i] = static_cast<std::int32_t>(column);
  }
  if (all_bits > std::numeric_limits<std::int32_t>::max()) return false;
  std::fill_n(&columns[count], ranked_at_once, 0);

  Entry* const entries = entries_.data();
  for (std::size_t first = 0; first < count; first += ranked_at_once) {
    const auto ranks = ranks_among({columns.data(), count}, &columns[first]);
    const std::size_t last = std::min(count, first + ranked_at_once);
    for (std::size_t i = first; i < last; ++i) {
      entries[ranks[i - first]] = {static_cast<std::uint64_t>(columns[i]), cells[i].weight};
    }
  }
  return true;
}

}  // namespace tfidf
