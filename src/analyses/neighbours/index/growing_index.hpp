#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "analyses/neighbours/index/held_vectors.hpp"
#include "analyses/neighbours/index/open_table.hpp"
#include "analyses/neighbours/index/prefix.hpp"

namespace tfidf::neighbours {

/// An index of prefixes that can be searched between additions. Each list is in the order of
/// adding. Any number of threads may read it while none adds to it.
class GrowingIndex {
 public:
  GrowingIndex(double threshold, const SpillBuffer& store, std::size_t memory_limit);

  /// Returns false, and adds nothing, if that would not leave `spared_bytes` of the limit unused.
  /// The first vector is always added.
  bool add(UnitVector vector, std::size_t spared_bytes);

  std::uint32_t size() const { return vectors_.size(); }
  UnitVector vector(std::uint32_t number) const { return vectors_[number]; }

  void prefetch(std::uint32_t term) const { lists_.prefetch(term); }
  std::span<const Posting> postings(std::uint32_t term) const {
    const List& list = lists_[lists_.find(term)];
    return {postings_.data() + list.begin, list.size};
  }

 private:
  /// A range of `postings_`, with room up to the next power of two.
  struct List {
    std::uint32_t key;  ///< the term
    std::uint32_t begin;
    std::uint32_t size;

    bool empty() const { return size == 0; }
    bool is_full() const { return (size & (size - 1)) == 0; }
    std::size_t next_capacity() const { return empty() ? 1 : 2 * std::size_t{size}; }
  };

  void append(List& list, const Posting& posting);

  double threshold_;
  std::size_t memory_limit_;
  HeldVectors vectors_;
  OpenTable<List> lists_;
  Buffer<Posting> postings_{1};  ///< no list begins at 0

  /// For each power of two, the latest range that a list has outgrown, or 0. The `vector` of its
  /// first posting leads to the one before.
  std::array<std::uint32_t, 32> free_ranges_{};
};

}  // namespace tfidf::neighbours
