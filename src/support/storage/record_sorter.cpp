#include "support/storage/record_sorter.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <utility>

#include "support/prefetch.hpp"
#include "support/size.hpp"
#include "support/storage/bytes.hpp"
#include "support/storage/kway_merge.hpp"

namespace tfidf {
namespace {

constexpr std::size_t transfer_bytes = 128 * kibibyte;

}  // namespace

/// Reads several sorted runs of the file as one. Among equal keys, the earlier run comes first.
class RecordSorter::Merge {
 public:
  Merge(const SpillBuffer& file, std::span<const SortedRun> runs) : merge_(cursors(file, runs)) {}

  std::optional<Item> next() {
    const Cursor* cursor = merge_.next();
    return cursor != nullptr ? std::optional(cursor->item()) : std::nullopt;
  }

 private:
  class Cursor {
   public:
    Cursor(const SpillBuffer& file, SortedRun run) : file_(file), unread_(run) {}

    bool next() {
      if (unread_.begin == unread_.end) return false;
      Unpacker header(take(sizeof(std::uint64_t) + sizeof(std::uint32_t)));
      item_.key = header.fixed<std::uint64_t>();
      item_.bytes = take(header.fixed<std::uint32_t>());
      return true;
    }
    std::uint64_t key() const { return item_.key; }
    const Item& item() const { return item_; }

   private:
    std::string_view take(std::size_t size) {
      if (window_.size() < size) {
        const std::size_t wanted = std::clamp(transfer_bytes, size, unread_.end - unread_.begin);
        window_ = file_.read(unread_.begin, wanted, scratch_);
      }
      const std::string_view taken = window_.substr(0, size);
      window_.remove_prefix(size);
      unread_.begin += size;
      return taken;
    }

    const SpillBuffer& file_;
    SortedRun unread_;
    Buffer<char> scratch_;
    std::string_view window_;  ///< the start of `unread_`, already in memory
    Item item_{};
  };

  static std::vector<Cursor> cursors(const SpillBuffer& file, std::span<const SortedRun> runs) {
    std::vector<Cursor> result;
    result.reserve(runs.size());
    for (const SortedRun& run : runs) result.emplace_back(file, run);
    return result;
  }

  KWayMerge<Cursor> merge_;
};

RecordSorter::RecordSorter(Budget memory, TempSpace& temp)
    : memory_(memory.bytes()), file_(0, temp) {}

RecordSorter::~RecordSorter() = default;

void RecordSorter::add(const Item& item) {
  const auto size = static_cast<std::uint32_t>(item.bytes.size());
  const std::size_t needed = sizeof size + item.bytes.size();
  largest_item_ = std::max(largest_item_, needed);
  // Sorting takes a second array of references.
  const auto fits = [&] {
    return byte_count_ + needed + 2 * (refs_.bytes() + sizeof(ItemRef)) <= memory_;
  };
  if (!fits()) spill();
  if (!fits()) {
    std::optional<Item> alone = item;
    return runs_.push_back(write_sorted_run([&] { return std::exchange(alone, std::nullopt); }));
  }
  if (bytes_.size() == 0) {
    bytes_.grow(memory_);
    if (memory_ >= 16 * Pages::huge_page) bytes_.prefer_huge();
  }
  refs_.push_back({item.key, byte_count_});
  std::memcpy(bytes_.data() + byte_count_, &size, sizeof size);
  item.bytes.copy(bytes_.data() + byte_count_ + sizeof size, size);
  byte_count_ += needed;
}

// A radix sort, which is stable. It skips the digits that are the same in all keys.
void RecordSorter::sort_in_memory() {
  constexpr int digit_bits = 11;
  constexpr std::uint64_t digit_mask = (1 << digit_bits) - 1;
  std::uint64_t varying = 0;
  for (const ItemRef& ref : refs_) varying |= ref.key ^ refs_[0].key;
  Buffer<ItemRef> sorted(refs_.size());
  for (int shift = 0; shift < 64; shift += digit_bits) {
    if ((varying >> shift & digit_mask) == 0) continue;
    std::array<std::size_t, digit_mask + 1> places{};
    for (const ItemRef& ref : refs_) ++places[ref.key >> shift & digit_mask];
    std::size_t total = 0;
    for (std::size_t& place : places) total += std::exchange(place, total);
    for (const ItemRef& ref : refs_) {
      sorted[places[ref.key >> shift & digit_mask]++] = ref;
    }
    std::swap(sorted, refs_);
  }
}

template <class Next>
RecordSorter::SortedRun RecordSorter::write_sorted_run(Next next_item) {
  const std::uint64_t begin = file_.size();
  Buffer<char> pending;
  while (const std::optional<Item> item = next_item()) {
    put_fixed(pending, item->key);
    put_fixed(pending, static_cast<std::uint32_t>(item->bytes.size()));
    if (pending.size() + item->bytes.size() < transfer_bytes) {
      pending.append(item->bytes);
      continue;
    }
    file_.append(pending.view());
    file_.append(item->bytes);
    pending.clear();
  }
  file_.append(pending.view());
  return {begin, file_.size()};
}

void RecordSorter::spill() {
  if (refs_.empty()) return;
  sort_in_memory();
  runs_.push_back(write_sorted_run([this] { return next(); }));
  refs_ = {};
  bytes_ = {};
  byte_count_ = 0;
  position_ = 0;
}

void RecordSorter::sort() {
  if (runs_.empty()) return sort_in_memory();
  spill();
  const std::size_t fan_in = std::max<std::size_t>(memory_ / (largest_item_ + transfer_bytes), 2);
  while (runs_.size() > fan_in) {
    std::vector<SortedRun> merged;
    for (std::size_t first = 0; first < runs_.size(); first += fan_in) {
      Merge merge(file_, {&runs_[first], std::min(fan_in, runs_.size() - first)});
      merged.push_back(write_sorted_run([&] { return merge.next(); }));
    }
    runs_ = std::move(merged);
  }
  merge_ = std::make_unique<Merge>(file_, runs_);
}

std::optional<RecordSorter::Item> RecordSorter::next() {
  if (merge_) return merge_->next();
  if (position_ == refs_.size()) return std::nullopt;
  const char* ahead = bytes_.data() + refs_[std::min(position_ + 8, refs_.size() - 1)].offset;
  fetch_ahead(ahead);
  fetch_ahead(ahead + 64);
  const ItemRef ref = refs_[position_++];
  std::uint32_t size = 0;
  std::memcpy(&size, bytes_.data() + ref.offset, sizeof size);
  return Item{ref.key, {bytes_.data() + ref.offset + sizeof size, size}};
}

}  // namespace tfidf
