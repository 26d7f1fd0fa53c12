// Cuts rows down to their heaviest cells. The processor cannot predict how two weights compare, and
// on a short row its wrong guesses cost more than all the rest of the weighing. So the usual row is
// ranked without a branch.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include "weights/row.hpp"

namespace tfidf {

/// Follows the `depth` heaviest weights of a row. It is meant to be fed by the loop that works them
/// out, where the processor has time to spare between divisions. A `depth` of 0 does nothing.
template <std::size_t depth>
class HeaviestWeights {
 public:
  HeaviestWeights() { weights_.fill(lowest); }

  /// The weight sinks through the heaviest so far.
  void add(double weight) {
#pragma GCC unroll 16
    for (std::size_t at = depth; at > 0; --at) {
      const double sunk = at > 1 && weights_[at - 2] < weight ? weights_[at - 2] : weight;
      weights_[at - 1] = weights_[at - 1] > sunk ? weights_[at - 1] : sunk;
    }
  }

  /// A weight that the `count` heaviest all reach, which is the lowest double if `count` is over
  /// `depth`. `count` is at least 1.
  double cutoff(std::uint64_t count) const {
    const auto weights = weights_;  // an index into the original would keep it out of registers
    return count <= depth ? weights[count - 1] : lowest;
  }

 private:
  static constexpr double lowest = std::numeric_limits<double>::lowest();

  std::array<double, depth> weights_;
};

/// Leaves up to `count` cells in each row, heaviest first and equal weights by term. It takes one
/// or more rows, each with its `HeaviestWeights::cutoff`. The rows lie end to end, before and
/// after.
void keep_heaviest(std::span<std::span<Cell>> rows, std::span<const double> cutoffs,
                   std::uint64_t count, std::span<const BatchTerm> terms);

}  // namespace tfidf
