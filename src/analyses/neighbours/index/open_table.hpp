#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "analyses/neighbours/vectors/unit_vector.hpp"
#include "support/storage/buffer.hpp"
#include "support/storage/zero_in_parallel.hpp"

namespace tfidf::neighbours {

/// A hash table with linear probing, whose memory is known before it grows. A `Slot` has a 32-bit
/// `key`, and `empty()`, which is true of one that is all zeros.
template <class Slot>
class OpenTable {
 public:
  /// The slot with this key that `matches`, or else the empty one where it belongs.
  template <class Matches>
  std::size_t find(std::uint32_t key, Matches matches) const {
    std::size_t at = home(key);
    while (!slots_[at].empty() && !(slots_[at].key == key && matches(slots_[at]))) {
      at = (at + 1) & (slots_.size() - 1);
    }
    return at;
  }
  std::size_t find(std::uint32_t key) const {
    return find(key, [](const Slot& /*slot*/) { return true; });
  }

  Slot& operator[](std::size_t at) { return slots_[at]; }
  const Slot& operator[](std::size_t at) const { return slots_[at]; }
  std::span<const Slot> slots() const { return {slots_.data(), slots_.size()}; }

  /// The most that it occupies until `add_room(count)` has returned.
  std::size_t peak_memory(std::size_t count) const {
    const std::size_t size = size_for(count);
    return slots_.bytes() + (size > slots_.size() ? size * sizeof(Slot) : 0);
  }

  /// Call this before filling `count` empty slots. It may move the others.
  void add_room(std::size_t count) {
    const std::size_t size = size_for(count);
    filled_ += count;
    if (size == slots_.size()) return;
    const Buffer<Slot> old = std::exchange(slots_, Buffer<Slot>(size));
    // Writing first spares each page a fault for reading and another for writing.
    zero_in_parallel(std::span(slots_));
    for (const Slot& slot : old) {
      if (!slot.empty()) slots_[find(slot.key, [](const Slot& /*slot*/) { return false; })] = slot;
    }
  }

  void clear() {
    std::ranges::fill(slots_, Slot{});
    filled_ = 0;
  }

 private:
  std::size_t home(std::uint32_t key) const { return spread(key) * slots_.size() >> 32; }

  std::size_t size_for(std::size_t count) const {
    std::size_t size = slots_.size();
    while (size < 2 * (filled_ + count)) size *= 2;
    return size;
  }

  Buffer<Slot> slots_{16};
  std::size_t filled_ = 0;
};

}  // namespace tfidf::neighbours
