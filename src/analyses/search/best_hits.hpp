#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <limits>
#include <mutex>
#include <string>
#include <vector>

#include "support/storage/spill_list.hpp"
#include "support/top_k.hpp"

namespace tfidf {

/// The best documents so far for each query. Documents may be offered from any thread and in any
/// order, since their ranking is total: by tier, then by score, and then by row.
class BestHits {
 public:
  struct Candidate {
    std::uint32_t query;
    double score;
    std::uint32_t tier = 0;  ///< a higher one comes first, whatever the score
    std::string why;         ///< for --explain
  };

  BestHits(std::size_t queries, std::uint64_t top, Budget memory, TempSpace& temp);

  /// A quick test without a lock. It is never false of a document that belongs on the list.
  bool may_enter(std::uint32_t query, double score, std::uint32_t tier, std::uint64_t row) const {
    const Bar& bar = bars_[query];
    const std::uint32_t needed_tier = bar.tier.load(std::memory_order_acquire);
    if (tier != needed_tier) return tier > needed_tier;
    const double needed = bar.score.load(std::memory_order_acquire);
    const double rank = rank_of(score);
    return rank > needed || (rank == needed && row < bar.row.load(std::memory_order_relaxed));
  }

  /// `document` is a `ShownDocument`.
  void offer(std::uint64_t row, std::span<const Candidate> candidates, std::string_view document);

  /// The most hits that any query has.
  std::size_t longest_list() const {
    std::size_t longest = 0;
    for (const auto& list : lists_) longest = std::max(longest, list.items().size());
    return longest;
  }

  /// Ends the offers.
  void sort();

  /// Calls `visit(score, document, why)` for each hit of one query, best first.
  template <class Visit>
  void for_each(std::size_t query, Buffer<char>& scratch, Visit visit) const {
    for (const Hit& hit : lists_[query].items()) {
      const std::string why(
          hit.why_distance > 0 ? documents_.get(hit.document + hit.why_distance, scratch) : "");
      visit(hit.score, documents_.get(hit.document, scratch), why);
    }
  }

 private:
  struct Hit {
    double score;
    std::uint64_t row;
    std::uint64_t document;      ///< in `documents_`
    std::uint32_t why_distance;  ///< how many items later its `why` lies there, or 0 for none
    std::uint32_t tier;
  };

  /// The last hit of a list that is full.
  struct Bar {
    std::atomic<double> score = -std::numeric_limits<double>::infinity();
    std::atomic<std::uint64_t> row = 0;
    std::atomic<std::uint32_t> tier = 0;
  };

  /// Drops the last bits of a score. They depend on the order of a document's words, which must not
  /// break a tie.
  static double rank_of(double score) {
    constexpr std::uint64_t dropped_bits = (1 << 12) - 1;
    return std::bit_cast<double>((std::bit_cast<std::uint64_t>(score) + dropped_bits / 2) &
                                 ~dropped_bits);
  }

  static bool is_better(const Hit& a, const Hit& b) {
    if (a.tier != b.tier) return a.tier > b.tier;
    return rank_of(a.score) != rank_of(b.score) ? a.score > b.score : a.row < b.row;
  }

  std::uint64_t top_;
  std::vector<Bar> bars_;
  std::mutex mutex_;
  std::vector<TopK<Hit, is_better>> lists_;
  SpillList documents_;
  std::uint64_t room_for_hits_;
};

}  // namespace tfidf
