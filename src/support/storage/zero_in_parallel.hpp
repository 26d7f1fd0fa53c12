#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "support/monitor.hpp"

namespace tfidf {

/// Sets the values to zero on all threads. Use it on new memory too, so that no single thread has
/// to take all the page faults.
template <class T>
void zero_in_parallel(std::span<T> values) {
  constexpr std::size_t piece = std::size_t{1} << 17;
  in_parallel(values.size() / piece + 1, [&](std::size_t index) {
    const std::span<T> rest = values.subspan(index * piece);
    std::fill_n(rest.data(), std::min(piece, rest.size()), T{});
  });
}

}  // namespace tfidf
