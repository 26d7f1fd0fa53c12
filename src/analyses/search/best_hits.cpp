#include "analyses/search/best_hits.hpp"

#include <optional>

#include "support/error.hpp"

namespace tfidf {

// A vector may hold twice what it uses, and half of that again while it grows.
BestHits::BestHits(std::size_t queries, std::uint64_t top, Budget memory, TempSpace& temp)
    : top_(top),
      bars_(queries),
      lists_(queries, TopK<Hit, is_better>(top)),
      documents_(memory.take_one_in(4), temp),
      room_for_hits_(memory.count_of(3 * sizeof(Hit))) {}

void BestHits::offer(std::uint64_t row, std::span<const Candidate> candidates,
                     std::string_view document) {
  const std::lock_guard lock(mutex_);
  std::optional<std::uint64_t> stored;
  for (const auto& [query, score, tier, why] : candidates) {
    if (!may_enter(query, score, tier, row)) continue;
    auto& list = lists_[query];
    if (!list.is_full() && room_for_hits_-- == 0) {
      room_for_hits_ = 0;
      fail(
          "the {} best documents for each query do not fit the budget; lower --top or raise "
          "--memory",
          top_);
    }
    if (!stored) stored = documents_.add(document);
    const std::uint64_t why_distance = why.empty() ? 0 : documents_.add(why) - *stored;
    list.offer({score, row, *stored, static_cast<std::uint32_t>(why_distance), tier});
    if (!list.is_full()) continue;
    // A reader loads these in the opposite order, so what breaks a tie is never the older value.
    bars_[query].row.store(list.worst().row, std::memory_order_relaxed);
    bars_[query].score.store(rank_of(list.worst().score), std::memory_order_release);
    bars_[query].tier.store(list.worst().tier, std::memory_order_release);
  }
}

void BestHits::sort() {
  documents_.flush();
  for (auto& list : lists_) list.sort();
}

}  // namespace tfidf
