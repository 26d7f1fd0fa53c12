#pragma once

#include <cstdint>
#include <span>

#include "analyses/neighbours/index/held_vectors.hpp"
#include "analyses/neighbours/index/prefix.hpp"
#include "support/prefetch.hpp"

namespace tfidf::neighbours {

/// An index of prefixes that is built at once, on all threads.
class PackedIndex {
 public:
  static constexpr std::size_t list_bytes = sizeof(std::uint32_t);

  /// `posting_count` is the sum of the vectors' prefix sizes, and `list_count` a power of two.
  PackedIndex(const HeldVectors& vectors, double threshold, std::size_t posting_count,
              std::size_t list_count);

  /// Orders each list by falling `Posting::scaled_mass`, so that a search can leave it early.
  void sort_by_mass();

  /// With more terms than lists, it may also hold the postings of other terms.
  std::span<const Posting> postings(std::uint32_t term) const {
    const std::uint32_t* const begin = &begins_[term & list_mask_];
    return {postings_.data() + begin[0], postings_.data() + begin[1]};
  }

  void prefetch(std::uint32_t term) const { fetch_ahead(postings(term).data()); }

 private:
  std::uint32_t list_mask_;
  Buffer<std::uint32_t> begins_;  ///< of each list, and then the end of the last
  Buffer<Posting> postings_;
};

}  // namespace tfidf::neighbours
