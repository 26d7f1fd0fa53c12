#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "tfidf/options.hpp"

namespace tfidf::testing {

/// Reads the data in small chunks and in one, and aborts if the two differ or a document is not
/// UTF-8. The first byte picks one of the `choices`, and the second the limits.
void fuzz_reading(const std::uint8_t* data, std::size_t size,
                  std::span<const InputOptions> choices);

}  // namespace tfidf::testing
