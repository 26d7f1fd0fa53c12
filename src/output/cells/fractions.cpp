#include "output/cells/fractions.hpp"

#include <algorithm>
#include <cstring>

#if defined(__x86_64__) && !defined(__clang__)
#define TFIDF_ALSO_FOR_AVX2 [[gnu::target_clones("avx2", "default")]]
#else
#define TFIDF_ALSO_FOR_AVX2
#endif

namespace tfidf {
namespace {

// In the compiler's vectors, a comparison gives -1 in each lane where it holds.
using FourDoubles = double __attribute__((vector_size(32)));
using FourInts = std::int32_t __attribute__((vector_size(16)));
using EightInts = std::int32_t __attribute__((vector_size(32)));
using EightFloats = float __attribute__((vector_size(32)));
using SixteenShorts = std::uint16_t __attribute__((vector_size(32)));

constexpr auto zeros = static_cast<std::int32_t>(digits::zeros);

/// Scales four weights to six whole digits in fixed point, with ten bits behind the point.
[[gnu::always_inline]] inline void scale_four(const Cell* cells, std::uint32_t* fixed,
                                              std::uint32_t* starts) {
  const FourDoubles weight{cells[0].weight, cells[1].weight, cells[2].weight, cells[3].weight};
  constexpr FourDoubles none{};
  const auto below_tenth = weight < 1e-1;
  const auto below_hundredth = weight < 1e-2;
  const auto below_thousandth = weight < 1e-3;
  const FourDoubles scale = 1024e6 + (below_tenth ? none + 9 * 1024e6 : none) +
                            (below_hundredth ? none + 9 * 1024e7 : none) +
                            (below_thousandth ? none + 9 * 1024e8 : none);
  const FourDoubles scaled = (weight > 0 && weight < 1) ? weight * scale : none;
  const auto whole = __builtin_convertvector(scaled, FourInts);
  const auto start =
      __builtin_convertvector(2 - below_tenth - below_hundredth - below_thousandth, FourInts);
  std::memcpy(fixed, &whole, sizeof whole);
  std::memcpy(starts, &start, sizeof start);
}

/// Turns each half of a lane, a number below 100, into its two digits.
[[gnu::always_inline]] inline void split_pairs(EightInts& lanes) {
  const auto pairs = reinterpret_cast<SixteenShorts>(lanes);
  const SixteenShorts tens = pairs / 10;
  lanes = reinterpret_cast<EightInts>(tens | (pairs - tens * 10) << 8);
}

}  // namespace

// Three loops scale the weights, round them, and spell their digits. Within a cell each step waits
// for the one before, so short loops let the processor overlap more cells than one long loop would.
// The member arrays carry the values from one loop to the next.
TFIDF_ALSO_FOR_AVX2 void Fractions::prepare(std::span<const Cell> cells) {
  std::array<Cell, 8> last_cells{};
  std::ranges::copy(cells.last(cells.size() % 8), last_cells.begin());
  for (std::size_t first = 0; first < cells.size(); first += 8) {
    const Cell* eight = first + 8 <= cells.size() ? &cells[first] : last_cells.data();
    scale_four(eight, &first_four_[first], &starts_[first]);
    scale_four(eight + 4, &first_four_[first + 4], &starts_[first + 4]);
  }

  for (std::size_t first = 0; first < cells.size(); first += 8) {
    EightInts fixed, start;
    std::memcpy(&fixed, &first_four_[first], sizeof fixed);
    std::memcpy(&start, &starts_[first], sizeof start);
    // Within one unit of a tie the rounding is in doubt, and is left to the exact algorithm.
    const EightInts six = (fixed + 513) >> 10;
    start &= (fixed >= (100'000 << 10)) & (six < 1'000'000) & (((fixed + 513) & 1022) != 0);
    // A float divides six digits by 100 exactly enough, and faster than an integer does.
    const auto four = __builtin_convertvector(
        (__builtin_convertvector(six, EightFloats) + 0.5F) * 0.01F, EightInts);
    const SixteenShorts two =
        reinterpret_cast<SixteenShorts>(six & 0xffff) - reinterpret_cast<SixteenShorts>(four) * 100;
    std::memcpy(&starts_[first], &start, sizeof start);
    std::memcpy(&first_four_[first], &four, sizeof four);
    std::memcpy(&last_two_[first], &two, sizeof two);
  }

  for (std::size_t first = 0; first < cells.size(); first += 8) {
    SixteenShorts four;
    EightInts low, start;
    std::memcpy(&four, &first_four_[first], sizeof four);
    std::memcpy(&low, &last_two_[first], sizeof low);
    std::memcpy(&start, &starts_[first], sizeof start);
    const SixteenShorts hundreds = four / 100;
    EightInts high = reinterpret_cast<EightInts>(hundreds) |
                     reinterpret_cast<EightInts>(four - hundreds * 100) << 16;
    split_pairs(high);
    split_pairs(low);
    const EightInts size =
        start +
        (low > 0 ? 5 - (low > 0xff) : 1 - (high > 0xff) - (high > 0xffff) - (high > 0xffffff));
    high |= zeros;
    low |= zeros;
    const EightInts front = __builtin_shufflevector(high, low, 0, 8, 1, 9, 2, 10, 3, 11);
    const EightInts back = __builtin_shufflevector(high, low, 4, 12, 5, 13, 6, 14, 7, 15);
    std::memcpy(&digits_[first], &front, sizeof front);
    std::memcpy(&digits_[first + 4], &back, sizeof back);
    std::memcpy(&sizes_[first], &size, sizeof size);
  }
}

}  // namespace tfidf
