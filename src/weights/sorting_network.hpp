#pragma once

#include <cstdint>
#include <vector>

#include "support/storage/buffer.hpp"

namespace tfidf {

/// Sorts keys in ascending order, with no branch that depends on them. It overwrites the buffer's
/// padding.
using SortingNetwork = void (*)(Buffer<std::uint32_t>& keys);

/// One for each instruction set that this processor has, the fastest first.
std::vector<SortingNetwork> sorting_networks();

}  // namespace tfidf
