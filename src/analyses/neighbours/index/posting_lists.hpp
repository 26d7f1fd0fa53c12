#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "analyses/neighbours/index/open_table.hpp"
#include "analyses/neighbours/index/prefix.hpp"

namespace tfidf::neighbours {

/// A list of postings for each term, in the order of adding. It can be read between additions.
class PostingLists {
 public:
  void add(std::uint32_t term, const Posting& posting);

  /// The most that it occupies until a posting has been added for this term.
  std::size_t memory_with(std::uint32_t term) const;

  /// Empties it, and keeps its memory.
  void clear();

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

  void grow(List& list);

  OpenTable<List> lists_;
  Buffer<Posting> postings_{1};  ///< no list begins at 0

  /// For each power of two, the latest range that a list has outgrown, or 0. The `vector` of its
  /// first posting leads to the one before.
  std::array<std::uint32_t, 32> free_ranges_{};
};

}  // namespace tfidf::neighbours
