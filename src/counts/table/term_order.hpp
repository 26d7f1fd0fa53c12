#pragma once

#include <cstdint>
#include <span>

#include "counts/entry.hpp"
#include "support/storage/buffer.hpp"

namespace tfidf {

/// A slot with its term's first twelve bytes as big-endian numbers, which settle most comparisons.
struct SortedSlot {
  std::uint64_t head;
  std::uint32_t next;
  std::uint32_t slot;
};

/// Returns the used slots, sorted by the bytes of their terms. The sort runs on all threads.
Buffer<SortedSlot> sort_slots(std::span<const Entry> entries);

}  // namespace tfidf
