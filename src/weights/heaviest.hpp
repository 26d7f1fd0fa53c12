#pragma once

#include <cstdint>
#include <span>

#include "weights/row.hpp"

namespace tfidf {

/// Writes up to `count` of the cells to `out`, heaviest first and equal weights by term, and
/// returns them. It overwrites `cells`. `out` is their start, or an earlier place in their array.
std::span<Cell> move_heaviest(std::span<Cell> cells, std::uint64_t count,
                              std::span<const BatchTerm> terms, Cell* out);

}  // namespace tfidf
