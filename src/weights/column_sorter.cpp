// Comparison sorts spend their time on mispredicted branches, so two methods without any are used.
// A row's columns are distinct, so in a short row each cell's place is the number of columns below
// its own. Counting those takes quadratic time, and a longer row gets a radix sort.
#include "weights/column_sorter.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <numeric>
#include <utility>

namespace tfidf {
namespace {

using FourColumns = std::int32_t __attribute__((vector_size(16)));

constexpr std::size_t longest_ranked_row = 32;
constexpr std::size_t ranked_at_once = 16;

// A radix sort needs a second copy of the row, and no share of the budget covers a large one.
constexpr std::size_t longest_radix_row = 16384;
constexpr unsigned most_digit_bits = 11;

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
  if (place_by_rank(cells, terms)) return entries_;
  std::uint64_t all_bits = 0;
  Entry* entry = entries_.data();
  for (const Cell& cell : cells) {
    const std::uint64_t column = terms[cell.term].column;
    all_bits |= column;
    *entry++ = {column, cell.weight};
  }
  if (cells.size() <= longest_radix_row) return sort_by_radix(std::bit_width(all_bits | 1));
  std::ranges::sort(entries_, {}, &Entry::column);
  return entries_;
}

std::span<const ColumnSorter::Entry> ColumnSorter::sort_by_radix(unsigned column_bits) {
  // Each pass visits every cell and every value of a digit, so there should be about as many of
  // the one as of the other.
  const std::size_t count = entries_.size();
  const unsigned widest = std::clamp<unsigned>(std::bit_width(count), 6, most_digit_bits);
  const unsigned passes = (column_bits + widest - 1) / widest;
  const unsigned digit_bits = (column_bits + passes - 1) / passes;
  const std::size_t digits = std::size_t{1} << digit_bits;

  spare_.resize(count);
  std::span<Entry> from = entries_;
  std::span<Entry> to = spare_;
  std::array<std::uint32_t, std::size_t{1} << most_digit_bits> counts, places;
  std::fill_n(counts.begin(), digits, 0);
  for (const Entry& entry : from) ++counts[entry.column & (digits - 1)];
  for (unsigned shift = 0; shift < column_bits; shift += digit_bits) {
    std::exclusive_scan(counts.begin(), counts.begin() + digits, places.begin(), std::uint32_t{0});
    std::fill_n(counts.begin(), digits, 0);
    const bool is_last = shift + digit_bits >= column_bits;
    for (const Entry& entry : from) {
      const std::uint64_t rest = entry.column >> shift;
      to[places[rest & (digits - 1)]++] = entry;
      if (!is_last) ++counts[rest >> digit_bits & (digits - 1)];
    }
    std::swap(from, to);
  }
  return from;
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
