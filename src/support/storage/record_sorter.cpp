#include "support/storage/record_sorter.hpp"

#include <algorithm>
#include <array>
#include <queue>

#include "support/size.hpp"
#include "support/storage/bytes.hpp"

namespace tfidf {
namespace {

constexpr std::size_t transfer_bytes = 128 * kibibyte;

}  // namespace

/// Reads sorted stretches of the file as one. A tie goes to the earlier stretch.
class RecordSorter::Merge {
 public:
  Merge(const SpillBuffer& file, std::span<const Stretch> stretches) : file_(file) {
    for (const Stretch& stretch : stretches) {
      cursors_.push_back({stretch});
      queue_next(cursors_.size() - 1);
    }
  }

  std::optional<Item> next() {
    if (latest_) queue_next(*std::exchange(latest_, std::nullopt));
    if (heads_.empty()) return std::nullopt;
    const auto [key, index] = heads_.top();
    heads_.pop();
    latest_ = index;
    Cursor& cursor = cursors_[index];
    const auto size = Unpacker(take(cursor, sizeof(std::uint32_t))).fixed<std::uint32_t>();
    return Item{key, take(cursor, size)};
  }

 private:
  struct Cursor {
    Stretch rest;
    Buffer<char> scratch;
    std::string_view window;
  };
  using Head = std::pair<std::uint64_t, std::size_t>;

  std::string_view take(Cursor& cursor, std::size_t size) {
    if (cursor.window.size() < size) {
      const std::size_t wanted =
          std::clamp(transfer_bytes, size, cursor.rest.end - cursor.rest.begin);
      cursor.window = file_.read(cursor.rest.begin, wanted, cursor.scratch);
    }
    const std::string_view taken = cursor.window.substr(0, size);
    cursor.window.remove_prefix(size);
    cursor.rest.begin += size;
    return taken;
  }

  void queue_next(std::size_t index) {
    Cursor& cursor = cursors_[index];
    if (cursor.rest.begin == cursor.rest.end) return;
    heads_.emplace(Unpacker(take(cursor, sizeof(std::uint64_t))).fixed<std::uint64_t>(), index);
  }

  const SpillBuffer& file_;
  std::vector<Cursor> cursors_;
  std::priority_queue<Head, std::vector<Head>, std::greater<>> heads_;
  std::optional<std::size_t> latest_;
};

RecordSorter::RecordSorter(std::size_t memory, TempSpace& temp) : memory_(memory), file_(0, temp) {}

RecordSorter::~RecordSorter() = default;

void RecordSorter::add(const Item& item) {
  const auto size = static_cast<std::uint32_t>(item.bytes.size());
  const std::size_t needed = sizeof size + item.bytes.size();
  largest_item_ = std::max(largest_item_, needed);
  // Sorting takes a second array of handles.
  const auto fits = [&] {
    return byte_count_ + needed + 2 * (handles_.bytes() + sizeof(Handle)) <= memory_;
  };
  if (!fits()) spill();
  if (!fits()) {
    std::optional<Item> alone = item;
    return stretches_.push_back(write_stretch([&] { return std::exchange(alone, std::nullopt); }));
  }
  if (bytes_.size() == 0) {
    bytes_.grow(memory_);
    if (memory_ >= 16 * Pages::huge_page) bytes_.prefer_huge();
  }
  handles_.push_back({item.key, byte_count_});
  std::memcpy(bytes_.data() + byte_count_, &size, sizeof size);
  item.bytes.copy(bytes_.data() + byte_count_ + sizeof size, size);
  byte_count_ += needed;
}

// A radix sort, which is stable, and passes over the digits that all keys share.
void RecordSorter::sort_in_memory() {
  constexpr int digit_bits = 11;
  constexpr std::uint64_t digit_mask = (1 << digit_bits) - 1;
  std::uint64_t varying = 0;
  for (const Handle& handle : handles_) varying |= handle.key ^ handles_[0].key;
  Buffer<Handle> sorted(handles_.size());
  for (int shift = 0; shift < 64; shift += digit_bits) {
    if ((varying >> shift & digit_mask) == 0) continue;
    std::array<std::size_t, digit_mask + 1> places{};
    for (const Handle& handle : handles_) ++places[handle.key >> shift & digit_mask];
    std::size_t total = 0;
    for (std::size_t& place : places) total += std::exchange(place, total);
    for (const Handle& handle : handles_) {
      sorted[places[handle.key >> shift & digit_mask]++] = handle;
    }
    std::swap(sorted, handles_);
  }
}

template <class Next>
RecordSorter::Stretch RecordSorter::write_stretch(Next next_item) {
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
  if (handles_.empty()) return;
  sort_in_memory();
  stretches_.push_back(write_stretch([this] { return next(); }));
  handles_ = {};
  bytes_ = {};
  byte_count_ = 0;
  position_ = 0;
}

void RecordSorter::sort() {
  if (stretches_.empty()) return sort_in_memory();
  spill();
  const std::size_t fan_in = std::max<std::size_t>(memory_ / (largest_item_ + transfer_bytes), 2);
  while (stretches_.size() > fan_in) {
    std::vector<Stretch> merged;
    for (std::size_t first = 0; first < stretches_.size(); first += fan_in) {
      Merge merge(file_, {&stretches_[first], std::min(fan_in, stretches_.size() - first)});
      merged.push_back(write_stretch([&] { return merge.next(); }));
    }
    stretches_ = std::move(merged);
  }
  merge_ = std::make_unique<Merge>(file_, stretches_);
}

std::optional<RecordSorter::Item> RecordSorter::next() {
  if (merge_) return merge_->next();
  if (position_ == handles_.size()) return std::nullopt;
  const char* ahead = bytes_.data() + handles_[std::min(position_ + 8, handles_.size() - 1)].offset;
  __builtin_prefetch(ahead);
  __builtin_prefetch(ahead + 64);
  const Handle handle = handles_[position_++];
  std::uint32_t size = 0;
  std::memcpy(&size, bytes_.data() + handle.offset, sizeof size);
  return Item{handle.key, {bytes_.data() + handle.offset + sizeof size, size}};
}

}  // namespace tfidf
