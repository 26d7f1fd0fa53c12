// Batcher's bitonic sort, on vectors of keys. It merges sorted runs of doubling length. To merge
// two, it first orders each key with its mirror image in the other run, and then with keys at a
// distance that halves down to 1. The larger key always moves right, so steps that reach past the
// last vector can be skipped, and the length need not be a power of two.
//
// Highway has a sort too, but only in its shared library, which is slow to load.
#include "weights/sorting_network.hpp"

#include <cstring>
#include <limits>
#include <utility>

namespace tfidf {
namespace {

using FourKeys = std::uint32_t __attribute__((vector_size(16)));
using EightKeys = std::uint32_t __attribute__((vector_size(32)));

template <class Vector, class = std::make_index_sequence<sizeof(Vector) / sizeof(std::uint32_t)>>
class BitonicSort;

// Everything is inlined, so that it is compiled for the instruction set of its caller.
template <class Vector, std::size_t... lane>
class BitonicSort<Vector, std::index_sequence<lane...>> {
 public:
  [[gnu::always_inline]] static void sort(Buffer<std::uint32_t>& keys) {
    static_assert(sizeof(Vector) <= padding);
    const Vector filler = Vector{} + std::numeric_limits<std::uint32_t>::max();
    std::memcpy(keys.end(), &filler, sizeof filler);
    auto* const vectors = reinterpret_cast<Vector*>(keys.data());
    const std::size_t count = (keys.size() + lanes - 1) / lanes;

    for (std::size_t i = 0; i < count; ++i) sort_lanes<lanes>(vectors[i]);
    for (std::size_t run = 1; run < count; run *= 2) {
      // These loops visit each index that has the bit `run` or `distance`: the right one of a pair.
      for (std::size_t i = run; i < count; i = (i + 1) | run) {
        order_mirrored(vectors[i ^ (2 * run - 1)], vectors[i]);
      }
      for (std::size_t distance = run / 2; distance > 0; distance /= 2) {
        for (std::size_t i = distance; i < count; i = (i + 1) | distance) {
          order(vectors[i - distance], vectors[i]);
        }
      }
      for (std::size_t i = 0; i < count; ++i) merge_lanes<lanes / 2>(vectors[i]);
    }
  }

 private:
  static constexpr std::size_t lanes = sizeof...(lane);

  [[gnu::always_inline]] static void order(Vector& left, Vector& right) {
    const Vector a = left;
    const Vector b = right;
    left = a < b ? a : b;
    right = a > b ? a : b;
  }

  [[gnu::always_inline]] static void order_mirrored(Vector& left, Vector& right) {
    Vector mirrored = __builtin_shufflevector(right, right, (lanes - 1 - lane)...);
    order(left, mirrored);
    right = __builtin_shufflevector(mirrored, mirrored, (lanes - 1 - lane)...);
  }

  /// Orders each lane with the one whose index differs in these bits.
  template <std::size_t bits>
  [[gnu::always_inline]] static void order_lanes(Vector& keys) {
    Vector low = keys;
    Vector high = __builtin_shufflevector(keys, keys, (lane ^ bits)...);
    order(low, high);
    keys = __builtin_shufflevector(low, high, (lane < (lane ^ bits) ? lane : lanes + lane)...);
  }

  template <std::size_t distance>
  [[gnu::always_inline]] static void merge_lanes(Vector& keys) {
    if constexpr (distance > 0) {
      order_lanes<distance>(keys);
      merge_lanes<distance / 2>(keys);
    }
  }

  /// Sorts each run of so many lanes.
  template <std::size_t run>
  [[gnu::always_inline]] static void sort_lanes(Vector& keys) {
    if constexpr (run > 1) {
      sort_lanes<run / 2>(keys);
      order_lanes<run - 1>(keys);
      merge_lanes<run / 4>(keys);
    }
  }
};

void sort_with_baseline(Buffer<std::uint32_t>& keys) {
  BitonicSort<FourKeys>::sort(keys);
}

#ifdef __x86_64__
[[gnu::target("avx2")]] void sort_with_avx2(Buffer<std::uint32_t>& keys) {
  BitonicSort<EightKeys>::sort(keys);
}
#endif

}  // namespace

std::vector<SortingNetwork> sorting_networks() {
  std::vector<SortingNetwork> found;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) found.push_back(sort_with_avx2);
#endif
  found.push_back(sort_with_baseline);
  return found;
}

}  // namespace tfidf
