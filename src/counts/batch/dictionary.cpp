#include "counts/batch/dictionary.hpp"

#include <algorithm>
#include <bit>

#include "support/prefetch.hpp"

namespace tfidf {
namespace {

constexpr std::size_t least_index_size = 1024;

// A sparse index saves mispredicted branches; past this size, memory matters more.
constexpr std::size_t largest_sparse_index = std::size_t{1} << 18;

}  // namespace

Dictionary::Dictionary() : long_terms_(std::make_unique<std::pmr::monotonic_buffer_resource>()) {
  reset_index(least_index_size);
}

// Most keys lie in the first slot that their hash points to, their *home*. The processor cannot
// predict which do, and a wrong guess costs two cache misses. So three loops without branches find
// the keys that are at home, and only the others are probed one by one.
void Dictionary::intern_all(std::span<const Key> keys, std::span<std::uint32_t> ids) {
  make_room(keys.size());
  if (entries_.empty() && !keys.empty()) intern(keys.front());  // for an empty home to point at
  const std::uint32_t* const index = index_.data();
  const Entry* const entries = entries_.data();
  const int shift = shift_;

  // A long key gets a wrong home here, and is settled below like any other miss.
  std::array<std::uint32_t, window> homes;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const std::size_t home = keys[i].quick_short_hash() >> shift;
    homes[i] = static_cast<std::uint32_t>(home);
    fetch_ahead(index + home);
  }
#pragma GCC unroll 4
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const std::uint32_t found = index[homes[i]];
    ids[i] = found - (found != 0 ? 1 : 0);
    fetch_ahead(entries + ids[i]);
  }
  std::array<std::uint32_t, window> unsettled;
  std::size_t unsettled_count = 0;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < keys.size(); ++i) {
    unsettled[unsettled_count] = static_cast<std::uint32_t>(i);
    unsettled_count += entries[ids[i]].key.is_identical(keys[i]) ? 0 : 1;
  }
  for (const std::uint32_t i : std::span(unsettled.data(), unsettled_count)) {
    ids[i] = find_or_add(keys[i], keys[i].quick_hash() >> shift);
  }
}

void Dictionary::clear() {
  // The index is sized for a batch like this one, so small batches do not keep clearing a large
  // one.
  reset_index(std::clamp(std::bit_ceil(entries_.size() * 16), least_index_size, index_.size()));
  entries_.clear();
  long_terms_->release();
  long_bytes_ = 0;
}

void Dictionary::keep(Key& key) {
  key.move_to(static_cast<char*>(long_terms_->allocate(key.size(), 1)));
  long_bytes_ += key.size();
}

void Dictionary::grow_index() {
  reset_index(index_.size() * 2);
  for (std::uint32_t id = 0; id < entries_.size(); ++id) {
    std::size_t at = entries_[id].key.quick_hash() >> shift_;
    while (index_[at] != 0) at = (at + 1) & (index_.size() - 1);
    index_[at] = id + 1;
  }
}

void Dictionary::reset_index(std::size_t size) {
  index_.resize(size);
  std::fill(index_.begin(), index_.end(), 0);
  shift_ = 64 - std::countr_zero(size);
  load_limit_ = size / (size <= largest_sparse_index ? 4 : 2);
}

}  // namespace tfidf
