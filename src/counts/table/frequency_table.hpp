#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>

#include "counts/entry.hpp"
#include "support/storage/buffer.hpp"

namespace tfidf {

/// The terms of many batches. The index is sharded by hash, so that batches are added at once. The
/// entries lie in one array that never moves, and a term's place in it is its *slot*.
class FrequencyTable {
 public:
  /// `memory` bounds the `cost` of all that it will hold.
  explicit FrequencyTable(std::size_t memory);

  /// The most that so many terms occupy, with the index or the array that sorts them.
  static std::size_t cost(std::size_t terms, std::size_t long_bytes) {
    return terms * (sizeof(Entry) + 24) + long_bytes;
  }

  std::size_t memory_limit() const { return memory_limit_; }

  /// Sizes the index for so many terms, which saves growing it.
  void expect(std::size_t terms);

  /// Adds the counts of distinct terms, and gives each one's slot. Returns the `cost` of those
  /// that were new. Thread-safe; `scratch` is the caller's.
  std::size_t add(std::span<const Entry> terms, Buffer<std::uint32_t>& slots,
                  Buffer<std::uint64_t>& scratch);

  /// Gives each term's df and column, or df 0 if it is absent. Thread-safe while nothing is added.
  void find(std::span<const Entry> terms, std::span<TermColumn> columns) const;

  /// By slot. An unused slot has df 0.
  std::span<Entry> entries() const { return {first_entry(), slot_count_}; }

  /// Frees the index, after which only `entries` and `clear` work.
  void drop_index();

  /// Empties the table. `put` can then fill `slot_count` slots, which gives a table with no index.
  void clear(std::size_t slot_count = 0);
  void put(std::uint32_t slot, std::string_view term, TermColumn column);

  /// What it occupies without its index.
  std::size_t entry_memory() const { return entries().size_bytes() + long_bytes_; }

  /// The time that threads have stood waiting for a shard.
  std::uint64_t waited_nanoseconds() const { return waited_nanoseconds_; }

 private:
  static constexpr int shard_bits = 6;
  static constexpr std::size_t shard_count = std::size_t{1} << shard_bits;

  struct alignas(64) Shard {
    std::mutex mutex;
    Buffer<std::uint64_t> index;  ///< 32 bits of hash, then slot + 1; or 0
    int shift = 0;
    std::size_t terms = 0;
    std::size_t next_slot = 0;

    void make_room(std::size_t count);
  };

  Entry* first_entry() const { return reinterpret_cast<Entry*>(entries_.data()); }
  std::size_t find_tag(const Shard& shard, std::uint64_t tagged) const;
  std::size_t probe(const Shard& shard, std::size_t at, std::uint64_t tagged, const Key& key) const;
  std::size_t add_to_shard(Shard& shard, std::span<const std::uint64_t> tagged_ids,
                           std::span<const Entry> terms, std::span<std::uint32_t> slots);
  void store_long_term(Key& key);

  std::size_t memory_limit_;
  Pages entries_;
  Pages long_terms_;
  std::array<Shard, shard_count> shards_;
  std::atomic<std::size_t> slot_count_ = 0;
  std::atomic<std::size_t> long_bytes_ = 0;
  std::atomic<std::size_t> next_first_shard_ = 0;
  std::atomic<std::uint64_t> waited_nanoseconds_ = 0;
};

}  // namespace tfidf
