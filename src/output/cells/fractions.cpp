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

/// Scales four weights to six whole digits in fixed point, with ten bits behind the point.
[[gnu::always_inline]] inline void scale_four(const Cell* cells, FourInts& fixed, FourInts& zeros) {
  const FourDoubles weight{cells[0].weight, cells[1].weight, cells[2].weight, cells[3].weight};
  constexpr FourDoubles none{};
  FourDoubles scale = none + 1024e6;
  FourDoubles zero_count = none;
  scale = weight < 1e-1 ? none + 1024e7 : scale;
  scale = weight < 1e-2 ? none + 1024e8 : scale;
  scale = weight < 1e-3 ? none + 1024e9 : scale;
  zero_count = weight < 1e-1 ? none + 1 : zero_count;
  zero_count = weight < 1e-2 ? none + 2 : zero_count;
  zero_count = weight < 1e-3 ? none + 3 : zero_count;
  const FourDoubles scaled = (weight > 0 && weight < 1) ? weight * scale : none;
  fixed = __builtin_convertvector(scaled, FourInts);
  zeros = __builtin_convertvector(zero_count, FourInts);
}

}  // namespace

TFIDF_ALSO_FOR_AVX2 void Fractions::prepare(std::span<const Cell> cells) {
  std::array<Cell, 8> last_cells{};
  std::ranges::copy(cells.last(cells.size() % 8), last_cells.begin());
  for (std::size_t first = 0; first < cells.size(); first += 8) {
    const Cell* eight = first + 8 <= cells.size() ? &cells[first] : last_cells.data();
    std::array<FourInts, 2> halves;
    std::array<FourInts, 2> zeros;
    scale_four(eight, halves[0], zeros[0]);
    scale_four(eight + 4, halves[1], zeros[1]);
    const EightInts fixed = __builtin_shufflevector(halves[0], halves[1], 0, 1, 2, 3, 4, 5, 6, 7);
    const EightInts start = __builtin_shufflevector(zeros[0], zeros[1], 0, 1, 2, 3, 4, 5, 6, 7) + 2;

    // Within one unit of a tie the rounding is in doubt, and is left to the exact algorithm.
    const EightInts six = (fixed + 513) >> 10;
    const EightInts sure =
        (fixed >= (100'000 << 10)) & (six < 1'000'000) & (((fixed + 513) & 1022) != 0);

    // Division is a multiplication and a shift, and splits both halves of a lane at once.
    const EightInts four = six / 100;
    const EightInts two = six - four * 100;
    const EightInts hundreds = four * 5243 >> 19;
    const EightInts pairs = hundreds | (four - hundreds * 100) << 16;
    const EightInts tens = pairs * 103 >> 10 & 0x000f000f;
    const EightInts high = tens | (pairs - tens * 10) << 8;
    const EightInts ten = two * 103 >> 10;
    const EightInts low = ten | (two - ten * 10) << 8;
    const EightInts digit_count =
        low > 0 ? 5 - (low > 0xff) : 1 - (high > 0xff) - (high > 0xffff) - (high > 0xffffff);

    const auto store = [first](Column& column, const EightInts& values) {
      std::memcpy(&column[first], &values, sizeof values);
    };
    store(first_four_, high);
    store(last_two_, low);
    store(starts_, start & sure);
    store(sizes_, start + digit_count);
  }
}

}  // namespace tfidf
