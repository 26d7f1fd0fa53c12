#include "analyses/search/best_hits.hpp"

#include <algorithm>
#include <optional>

namespace tfidf {

// A vector may hold twice what it uses, and half of that again while it grows.
BestHits::BestHits(std::size_t queries, std::uint64_t top, std::size_t memory, TempSpace& temp)
    : top_(top),
      room_for_hits_(memory / 4 * 3 / (3 * sizeof(Hit))),
      bars_(queries),
      heaps_(queries),
      documents_(memory / 4, temp) {}

void BestHits::offer(std::uint64_t row, std::span<const Candidate> candidates,
                     std::string_view document) {
  const std::lock_guard lock(mutex_);
  std::optional<std::uint64_t> offset;
  for (const auto [query, score] : candidates) {
    if (!may_enter(query, score, row)) continue;
    std::vector<Hit>& heap = heaps_[query];
    if (heap.size() == top_) {
      std::ranges::pop_heap(heap, is_better);
      heap.pop_back();
    } else if (room_for_hits_ == 0) {
      fail(
          "the {} best documents for each query do not fit the budget; lower --top or raise "
          "--memory",
          top_);
    } else {
      --room_for_hits_;
    }
    if (!offset) offset = documents_.append(document);
    heap.push_back({score, row, *offset, document.size()});
    std::ranges::push_heap(heap, is_better);
    if (heap.size() < top_) continue;
    // The row is stored first, so a reader that sees this score sees no older row with it.
    bars_[query].row.store(heap.front().row, std::memory_order_relaxed);
    bars_[query].score.store(rank_of(heap.front().score), std::memory_order_release);
  }
}

void BestHits::sort() {
  for (std::vector<Hit>& heap : heaps_) std::ranges::sort_heap(heap, is_better);
}

void BestHits::for_each(std::size_t query, std::uint64_t number,
                        const Visitor<SearchHit>& visit) const {
  Buffer<char> scratch;
  for (const Hit& hit : heaps_[query]) {
    Unpacker in(documents_.read(hit.offset, hit.size, scratch));
    visit({number, ShownDocument::take(in), hit.score});
  }
}

}  // namespace tfidf
