#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>

#include "counts/entry.hpp"
#include "support/storage/buffer.hpp"

namespace tfidf {

/// A hash table that adds up the term counts of many batches. Its index is sharded by hash, so
/// several threads can add batches at once. The entries are in one array that never moves, and a
/// term's position in that array is its *slot*.
class FrequencyTable {
 public:
  /// The caller must keep the total `cost` of the table's terms within `memory`.
  explicit FrequencyTable(std::size_t memory);
  ~FrequencyTable() { entries_.discard_in_parallel(entries().size_bytes()); }

  /// An upper bound on the memory for this many terms, where the long ones total `long_bytes`. It
  /// includes the index, or the array that later takes its place to sort them.
  static std::size_t cost(std::size_t terms, std::size_t long_bytes) {
    return terms * (sizeof(Entry) + 24) + long_bytes;
  }

  std::size_t memory_limit() const { return memory_limit_; }

  /// Sizes the index for this many terms in advance, so that it need not grow.
  void expect(std::size_t terms);

  /// Adds the counts of `terms`, which must be distinct, and writes each term's slot to `slots`.
  /// Returns the `cost` of the terms that were new. Thread-safe if each thread has its own
  /// `scratch`.
  std::size_t add(std::span<const Entry> terms, Buffer<std::uint32_t>& slots,
                  Buffer<std::uint64_t>& scratch);

  /// Gives each term's df and column, or df 0 if it is absent. Thread-safe while nothing is added.
  void find(std::span<const Entry> terms, std::span<TermColumn> columns) const;

  /// All entries, indexed by slot. An unused slot has df 0.
  std::span<Entry> entries() const { return {first_entry(), slot_count_}; }

  /// Frees the index, after which only `entries` and `clear` work.
  void drop_index();

  /// Empties the table. The caller may then fill up to `slot_count` slots with `put`. A table
  /// filled that way has no index.
  void clear(std::size_t slot_count = 0);
  void put(std::uint32_t slot, std::string_view term, TermColumn column);

  /// The memory that the table occupies, not counting its index.
  std::size_t entry_memory() const { return entries().size_bytes() + long_bytes_; }

 private:
  static constexpr int shard_bits = 6;
  static constexpr std::size_t shard_count = std::size_t{1} << shard_bits;

  struct alignas(64) Shard {
    std::mutex mutex;
    Buffer<std::uint64_t> index;  ///< high half: hash tag; low half: slot + 1; 0 if empty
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
};

}  // namespace tfidf
