#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "support/prefetch.hpp"
#include "support/storage/pages.hpp"

namespace tfidf {

/// Remembers the stems of words, in fixed memory. Any number of threads may find and add at once.
///
/// Entries are never moved or changed, so a stem is handed on without a copy. They lie end to end
/// in the order of first use, which keeps the common words together in the CPU's cache.
class StemTable {
 public:
  explicit StemTable(std::size_t bytes);

  /// Returns the stem, or an empty view if the word is not in the table. 16 bytes must be readable
  /// from the start of `word`. The same holds for the stem that is returned.
  std::string_view find(std::string_view word) const {
    const Head head = head_of(word.data(), word.size());
    for (std::size_t slot = home_of(word, head);; slot = (slot + 1) & slot_mask_) {
      const std::uint32_t offset = index(slot).load(std::memory_order_acquire);
      if (offset == 0) return {};
      const char* text = entries_.data() + offset;
      Sizes sizes;
      std::memcpy(&sizes, text - sizeof sizes, sizeof sizes);
      const Head other = head_of(text, word.size());
      if (((other[0] ^ head[0]) | (other[1] ^ head[1]) | (sizes.word ^ word.size())) == 0 &&
          (word.size() <= sizeof head || word == std::string_view(text, word.size()))) [[likely]] {
        return {text + sizes.stem_offset, sizes.stem};
      }
    }
  }

  /// `find` reads a slot and then its entry, and waits for memory at each. These start the two
  /// reads early. The first returns the slot to give to the second.
  std::size_t prefetch_slot(std::string_view word) const {
    const std::size_t slot = home_of(word, head_of(word.data(), word.size()));
    fetch_ahead(index_.data() + slot * sizeof(std::uint32_t));
    return slot;
  }
  void prefetch_entry(std::size_t slot) const {
    fetch_ahead(entries_.data() + index(slot).load(std::memory_order_relaxed));
  }

  /// Returns the stored stem, or an empty view if the table is full. Both must be shorter than 64
  /// KiB.
  std::string_view add(std::string_view word, std::string_view stem);

  /// Empties the table if half of its room is used. No other thread may be using it.
  void clear_if_half_full();

  std::size_t memory() const { return index_.size() + entries_.size(); }

 private:
  /// The header of an entry. The word follows it. The stem follows the word, unless it is a prefix
  /// of the word.
  struct Sizes {
    std::uint16_t word;
    std::uint16_t stem_offset;
    std::uint16_t stem;
  };

  /// The first 16 bytes of a word, filled up with zeros.
  using Head = std::array<std::uint64_t, 2>;

  static Head head_of(const char* text, std::size_t size) {
    static constexpr std::array<std::uint64_t, 4> ones_then_zeros = {~0ULL, ~0ULL, 0, 0};
    Head head;
    Head mask;
    std::memcpy(head.data(), text, sizeof head);
    std::memcpy(mask.data(),
                reinterpret_cast<const char*>(&ones_then_zeros[2]) -
                    (size < sizeof head ? size : sizeof head),
                sizeof mask);
    return {head[0] & mask[0], head[1] & mask[1]};
  }

  std::size_t home_of(std::string_view word, const Head& head) const {
    if (word.size() > sizeof head) [[unlikely]]
      return std::hash<std::string_view>()(word) & slot_mask_;
    return (head[0] * 0x9E37'79B9'7F4A'7C15 + head[1] * 0x5851'F42D'4C95'7F2D) >> shift_;
  }

  std::atomic_ref<std::uint32_t> index(std::size_t slot) const {
    return std::atomic_ref(reinterpret_cast<std::uint32_t*>(index_.data())[slot]);
  }

  std::size_t slot_mask_;
  int shift_;
  std::size_t room_;  ///< for entries
  Pages index_;       ///< open addressing; the offset of a word in `entries_`, or 0
  Pages entries_;
  alignas(64) std::atomic<std::size_t> used_ = 0;  ///< apart from the fields that `find` reads
};

}  // namespace tfidf
