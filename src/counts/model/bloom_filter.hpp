#pragma once

#include <atomic>
#include <cstdint>

#include "counts/key.hpp"
#include "support/storage/buffer.hpp"

namespace tfidf {

/// A Bloom filter, which rules out most of the terms that were never added. A term's three bits lie
/// in one word, so that asking takes one cache miss.
class BloomFilter {
 public:
  explicit BloomFilter(std::size_t bytes) : words_(bytes / sizeof(std::uint64_t) + 1) {}

  /// Thread-safe.
  void add(const Key& key) {
    std::atomic_ref(words_[word_of(key.hash())])
        .fetch_or(bits_of(key.hash()), std::memory_order_relaxed);
  }

  bool may_have(const Key& key) const {
    return (bits_of(key.hash()) & ~words_[word_of(key.hash())]) == 0;
  }

 private:
  std::size_t word_of(std::uint64_t hash) const { return (hash >> 32) * words_.size() >> 32; }

  static std::uint64_t bits_of(std::uint64_t hash) {
    const std::uint64_t mixed = hash * 0x9e3779b97f4a7c15;
    constexpr std::uint64_t one = 1;
    return one << (mixed >> 58) | one << (mixed >> 52 & 63) | one << (mixed >> 46 & 63);
  }

  Buffer<std::uint64_t> words_;
};

}  // namespace tfidf
