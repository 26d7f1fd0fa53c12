// Comparison sorts spend their time on mispredicted branches, so two methods without any are used:
// a sorting network for short rows, and a radix sort for long ones.
#include "weights/column_sorter.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numeric>
#include <utility>

namespace tfidf {
namespace {

// A radix sort needs a second copy of the row, and no share of the budget covers a large one.
constexpr std::size_t longest_radix_row = 16384;
constexpr unsigned most_digit_bits = 11;

// The network's work for each cell grows with the row, and beyond this a radix sort is faster.
constexpr std::size_t longest_network_row = 768;

}  // namespace

ColumnSorter::Sorted ColumnSorter::sort(std::span<const Cell> cells,
                                        std::span<const BatchTerm> terms) {
  Sorted row;
  row.cells_ = cells;
  row.index_bits_ = std::bit_width(cells.size());
  if (cells.size() <= longest_network_row && pack_keys(cells, terms, row.index_bits_)) {
    network_(keys_);
    row.keys_ = keys_.data();
  } else {
    row.entries_ = sort_entries(cells, terms).data();
  }
  return row;
}

/// Returns false if a column is too large for its key.
bool ColumnSorter::pack_keys(std::span<const Cell> cells, std::span<const BatchTerm> terms,
                             unsigned index_bits) {
  keys_.resize(cells.size());
  std::uint32_t* const keys = keys_.data();
  std::uint64_t all_bits = 0;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const std::uint64_t column = terms[cells[index].term].column;
    all_bits |= column;
    keys[index] = static_cast<std::uint32_t>(column << index_bits | index);
  }
  return all_bits <= std::numeric_limits<std::uint32_t>::max() >> index_bits;
}

std::span<const ColumnSorter::Entry> ColumnSorter::sort_entries(std::span<const Cell> cells,
                                                                std::span<const BatchTerm> terms) {
  entries_.resize(cells.size());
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

}  // namespace tfidf
