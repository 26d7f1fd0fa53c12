// Keeps the heaviest cells of each row, for --top. The processor cannot predict how two weights
// compare, and on a short row the mispredicted branches of a sort cost more than all the rest of
// the weighing. So short rows are ranked without branches.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include "weights/row.hpp"

namespace tfidf {

/// Tracks the `depth` largest weights of a row. The loop that computes the weights calls `add`,
/// which is nearly free there because the processor is waiting for divisions. With a `depth` of 0
/// it does nothing.
template <std::size_t depth>
class HeaviestWeights {
 public:
  HeaviestWeights() { weights_.fill(lowest); }

  /// Inserts the weight into the sorted array, without branches.
  void add(double weight) {
#pragma GCC unroll 16
    for (std::size_t at = depth; at > 0; --at) {
      const double sunk = at > 1 && weights_[at - 2] < weight ? weights_[at - 2] : weight;
      weights_[at - 1] = weights_[at - 1] > sunk ? weights_[at - 1] : sunk;
    }
  }

  /// A lower bound on the `count` largest weights. If `count` is over `depth`, that is the lowest
  /// double. `count` is at least 1.
  double cutoff(std::uint64_t count) const {
    const auto weights = weights_;  // an index into the original would keep it out of registers
    return count <= depth ? weights[count - 1] : lowest;
  }

 private:
  static constexpr double lowest = std::numeric_limits<double>::lowest();

  std::array<double, depth> weights_;
};

/// Leaves up to `count` cells in each row, heaviest first, with ties in the order of their terms.
/// There must be at least one row, and `cutoffs` has each row's `HeaviestWeights::cutoff`. The rows
/// must be adjacent in one array, and are moved so that they stay adjacent.
void keep_heaviest(std::span<std::span<Cell>> rows, std::span<const double> cutoffs,
                   std::uint64_t count, std::span<const BatchTerm> terms);

}  // namespace tfidf
