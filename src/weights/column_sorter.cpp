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

// A radix sort needs a second copy of the row, and no share of the budget covers a large one.
constexpr std::size_t longest_radix_row = 16384;
constexpr unsigned most_digit_bits = 11;

constexpr std::size_t vectors_at_once = 4;

using FourColumns = std::int32_t __attribute__((vector_size(16)));
using EightColumns = std::int32_t __attribute__((vector_size(32)));
using SixteenColumns = std::int32_t __attribute__((vector_size(64)));

/// Up to this length, counting with such vectors beats the radix sort.
template <class Vector>
constexpr std::size_t longest_for = 12 * sizeof(Vector) / sizeof(std::int32_t);

static_assert(longest_for<SixteenColumns> == ColumnSorter::longest_ranked_row);

/// Whole vectors are read and written, so the row's end is rounded up to `vectors_at_once` of them.
template <class Vector>
[[gnu::always_inline]] inline void rank_with(const std::int32_t* columns, std::size_t count,
                                             std::int32_t* ranks) {
  constexpr std::size_t lanes = sizeof(Vector) / sizeof(std::int32_t);
  for (std::size_t first = 0; first < count; first += vectors_at_once * lanes) {
    std::array<Vector, vectors_at_once> ranked;
    std::array<Vector, vectors_at_once> below{};
#pragma GCC unroll 4
    for (std::size_t i = 0; i < vectors_at_once; ++i) {
      std::memcpy(&ranked[i], columns + first + i * lanes, sizeof(Vector));
    }
    for (const std::int32_t column : std::span(columns, count)) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < vectors_at_once; ++i)
        below[i] -= ranked[i] > column;  // true is -1
    }
#pragma GCC unroll 4
    for (std::size_t i = 0; i < vectors_at_once; ++i) {
      std::memcpy(ranks + first + i * lanes, &below[i], sizeof(Vector));
    }
  }
}

#ifdef __x86_64__
[[gnu::target("avx512f,avx512dq")]] void rank_with_avx512(const std::int32_t* columns,
                                                          std::size_t count, std::int32_t* ranks) {
  rank_with<SixteenColumns>(columns, count, ranks);
}

[[gnu::target("avx2")]] void rank_with_avx2(const std::int32_t* columns, std::size_t count,
                                            std::int32_t* ranks) {
  rank_with<EightColumns>(columns, count, ranks);
}
#endif

}  // namespace

std::vector<ColumnSorter::Ranker> ColumnSorter::rankers() {
  std::vector<Ranker> found;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512dq"))
    found.push_back({rank_with_avx512, longest_for<SixteenColumns>});
  if (__builtin_cpu_supports("avx2")) found.push_back({rank_with_avx2, longest_for<EightColumns>});
#endif
  found.push_back({rank_with<FourColumns>, longest_for<FourColumns>});
  return found;
}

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
  if (count > ranker_.longest_row) return false;
  std::int32_t* const columns = columns_.data();
  std::uint64_t all_bits = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t column = terms[cells[i].term].column;
    all_bits |= column;
    columns[i] = static_cast<std::int32_t>(column);
  }
  if (all_bits > std::numeric_limits<std::int32_t>::max()) return false;

  std::array<std::int32_t, longest_ranked_row> ranks;
  ranker_.rank(columns, count, ranks.data());
  Entry* const entries = entries_.data();
  for (std::size_t i = 0; i < count; ++i) {
    entries[ranks[i]] = {static_cast<std::uint64_t>(columns[i]), cells[i].weight};
  }
  return true;
}

}  // namespace tfidf
