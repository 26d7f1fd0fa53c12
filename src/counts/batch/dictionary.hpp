#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>

#include "counts/entry.hpp"
#include "support/prefetch.hpp"
#include "support/storage/buffer.hpp"

namespace tfidf {

/// Gives each distinct key an id, counting from 0. It is for one thread at a time. The terms of one
/// batch make a dictionary small enough for that thread's cache.
class Dictionary {
 public:
  Dictionary();

  /// The most keys that one call of `intern_all` takes. So few keep its arrays in the L1 cache.
  static constexpr std::size_t window = 256;

  /// The key's id. A new key is copied, and gets an entry with zero counts.
  std::uint32_t intern(const Key& key) {
    make_room(1);
    return find_or_add(key, key.quick_hash() >> shift_);
  }

  /// The same for many keys, and several times faster.
  void intern_all(std::span<const Key> keys, std::span<std::uint32_t> ids);

  void prefetch(const Key& key) const { fetch_ahead(&index_[key.quick_hash() >> shift_]); }

  std::optional<std::uint32_t> find(const Key& key) const {
    const std::uint32_t found = index_[probe(key, key.quick_hash() >> shift_)];
    return found != 0 ? std::optional(found - 1) : std::nullopt;
  }

  std::span<Entry> entries() { return entries_; }
  std::span<const Entry> entries() const { return entries_; }

  /// The bytes of the terms that do not fit in their keys.
  std::size_t long_bytes() const { return long_bytes_; }
  std::size_t memory() const { return entries_.bytes() + index_.bytes() + long_bytes_; }

  void clear();

 private:
  void make_room(std::size_t count) {
    entries_.reserve(entries_.size() + count);
    while (entries_.size() + count > load_limit_) grow_index();
  }

  std::uint32_t find_or_add(const Key& key, std::size_t home) {
    const std::size_t at = probe(key, home);
    if (index_[at] == 0) {
      Entry* added = entries_.end();
      *added = {key, 0, {0}};
      entries_.set_end(added + 1);
      if (key.is_long()) keep(added->key);
      index_[at] = static_cast<std::uint32_t>(entries_.size());
    }
    return index_[at] - 1;
  }

  std::size_t probe(const Key& key, std::size_t at) const {
    while (index_[at] != 0 && !(entries_[index_[at] - 1].key == key)) {
      at = (at + 1) & (index_.size() - 1);
    }
    return at;
  }

  void keep(Key& key);
  void grow_index();
  void reset_index(std::size_t size);

  Buffer<Entry> entries_;
  Buffer<std::uint32_t> index_;  ///< id + 1, or 0; open addressing
  int shift_ = 0;
  std::size_t load_limit_ = 0;
  std::unique_ptr<std::pmr::monotonic_buffer_resource> long_terms_;
  std::size_t long_bytes_ = 0;
};

}  // namespace tfidf
