#include "text/filters/stem_table.hpp"

#include <algorithm>
#include <bit>

#include "support/storage/buffer.hpp"

namespace tfidf {
namespace {

// An entry takes at least this much, so at most three quarters of the slots are ever in use.
constexpr std::size_t least_entry_bytes = 16;
constexpr std::size_t room_per_slot = 12;

}  // namespace

StemTable::StemTable(std::size_t bytes)
    : slot_mask_(std::bit_floor(bytes / (room_per_slot + sizeof(std::uint32_t))) - 1),
      shift_(std::countl_zero(slot_mask_)),
      room_((slot_mask_ + 1) * room_per_slot),
      index_((slot_mask_ + 1) * sizeof(std::uint32_t)),
      entries_(room_ + padding) {
  entries_.prefer_huge();
}

std::string_view StemTable::add(std::string_view word, std::string_view stem) {
  const std::size_t stem_offset = word.starts_with(stem) ? 0 : word.size();
  const std::size_t size =
      std::max(least_entry_bytes, sizeof(Sizes) + std::max(word.size(), stem_offset + stem.size()));
  // Checking first spares the threads a contended write for each word once the table is full.
  if (used_.load(std::memory_order_relaxed) + size > room_) return {};
  const std::size_t start = used_.fetch_add(size, std::memory_order_relaxed);
  if (start + size > room_) return {};

  const Sizes sizes{static_cast<std::uint16_t>(word.size()),
                    static_cast<std::uint16_t>(stem_offset),
                    static_cast<std::uint16_t>(stem.size())};
  std::memcpy(entries_.data() + start, &sizes, sizeof sizes);
  const auto offset = static_cast<std::uint32_t>(start + sizeof sizes);
  char* text = entries_.data() + offset;
  word.copy(text, word.size());
  stem.copy(text + stem_offset, stem.size());

  // Two threads may add the same word. That only wastes an entry.
  for (std::size_t slot = home_of(word, head_of(word.data(), word.size()));;
       slot = (slot + 1) & slot_mask_) {
    std::uint32_t empty = 0;
    if (index(slot).compare_exchange_strong(empty, offset, std::memory_order_release)) break;
  }
  return {text + stem_offset, stem.size()};
}

void StemTable::clear_if_half_full() {
  if (used_.load(std::memory_order_relaxed) < room_ / 2) return;
  std::memset(index_.data(), 0, index_.size());
  used_ = 0;
}

}  // namespace tfidf
