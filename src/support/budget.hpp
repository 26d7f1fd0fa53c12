#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>

namespace tfidf {

/// An amount of memory that one part of a run may use. A run starts with --memory, and each part
/// hands shares of its own budget to the parts below it. The shares never add up to more than the
/// budget that they came from, so no part has to ask another what it holds.
class Budget {
 public:
  constexpr Budget(std::size_t bytes = 0) : bytes_(bytes) {}

  constexpr std::size_t bytes() const { return bytes_; }

  /// Divides all of it in these proportions: `const auto [index, results] = budget.split(3, 1)`.
  constexpr auto split(std::integral auto... parts) const {
    const std::size_t unit = bytes_ / (std::size_t{0} + ... + parts);
    return std::array{Budget(unit * parts)...};
  }

  /// Removes a share of a fixed size, or all that is left if that is less.
  constexpr Budget take(Budget wanted) {
    const std::size_t taken = std::min(wanted.bytes_, bytes_);
    bytes_ -= taken;
    return taken;
  }

  /// Removes one of `parts` equal shares, or `most` if that is less.
  constexpr Budget take_one_in(std::size_t parts, Budget most = ~std::size_t{0}) {
    return take(std::min(bytes_ / parts, most.bytes_));
  }

  /// What is left beside memory that is in use.
  constexpr Budget without(Budget used) const { return bytes_ - std::min(used.bytes_, bytes_); }

  /// How many things of this size fit.
  constexpr std::size_t count_of(std::size_t item_bytes) const { return bytes_ / item_bytes; }

  constexpr bool holds(std::size_t bytes) const { return bytes <= bytes_; }

  /// Puts shares together again, once the parts that had them are gone.
  friend constexpr Budget operator+(Budget a, Budget b) { return a.bytes_ + b.bytes_; }

 private:
  std::size_t bytes_;
};

}  // namespace tfidf
