#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "output/cells/number.hpp"
#include "weights/row.hpp"

namespace tfidf {

/// Formats many weights at once with SIMD. It handles the usual case, which is six digits of a
/// weight between 0.0001 and 1. Any other weight is left to `NumberFormat`.
class Fractions {
 public:
  static constexpr std::size_t capacity = 256;

  /// Takes at most `capacity` cells.
  void prepare(std::span<const Cell> cells);

  bool has(std::size_t cell) const { return starts_[cell] != 0; }

  /// The caller writes this first. `complete` then overwrites the zeros that the weight does not
  /// need.
  static constexpr std::string_view opening = "0.000";

  /// Finishes the weight of a cell for which `has` is true, and returns its end. `opening` must
  /// already be at `out`.
  char* complete(char* out, std::size_t cell) const {
    const std::size_t size = sizes_[cell];
    std::memcpy(out + starts_[cell], &digits_[cell], sizeof digits_[cell]);
    return out + size;
  }

 private:
  using Column = std::array<std::uint32_t, capacity>;

  Column first_four_;
  Column last_two_;
  std::array<std::uint64_t, capacity> digits_;  ///< as characters
  Column starts_;  ///< where the digits go, behind "0." and any zeros; 0 for another kind of weight
  Column sizes_;
};

}  // namespace tfidf
