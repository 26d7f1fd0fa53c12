#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "analyses/neighbours/index/held_vectors.hpp"
#include "analyses/neighbours/index/posting_lists.hpp"

namespace tfidf::neighbours {

/// An index of prefixes that can be searched between additions. Its terms are divided among shards,
/// so that several threads can add to it. Any number may read it while none adds to it.
class GrowingIndex {
 public:
  struct Addition {
    UnitVector vector;
    std::size_t prefix_size;
  };

  GrowingIndex(const SpillList& store, std::size_t memory_limit, std::size_t workers);

  /// Adds all of them in parallel. If they do not fit together with `other_bytes` more that the
  /// caller will hold, `size` stays as it was, and it `is_full`. The first vectors always fit.
  void add(std::span<const Addition> additions, std::size_t other_bytes);
  bool is_full() const { return full_; }

  std::uint32_t size() const { return size_; }
  UnitVector vector(std::uint32_t number) const { return vectors_[number]; }

  /// Once it is full, a list may end with postings numbered from `size()` on, which mean nothing.
  std::span<const Posting> postings(std::uint32_t term) const {
    return shards_[shard_of(term)].lists.postings(term);
  }

 private:
  struct alignas(64) Shard {
    PostingLists lists;
    std::size_t claimed_bytes = 0;
  };

  std::size_t shard_of(std::uint32_t term) const { return term & shard_mask_; }
  void add_postings(std::size_t shard, std::span<const Addition> additions);
  void add_vectors(std::span<const Addition> additions);

  /// Raises one part's `claimed` bytes to at least `needed`. Returns false if the index is full.
  bool claim(std::size_t& claimed, std::size_t needed);

  std::size_t memory_limit_;
  std::size_t shard_mask_;
  std::vector<Shard> shards_;
  std::uint32_t size_ = 0;
  std::atomic<bool> full_ = false;
  alignas(64) std::atomic<std::size_t> all_claimed_bytes_ = 0;
  HeldVectors vectors_;
  std::size_t claimed_for_vectors_ = 0;
};

}  // namespace tfidf::neighbours
