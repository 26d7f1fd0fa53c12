#include "analyses/keywords/best_terms.hpp"

#include <algorithm>

#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/prefetch.hpp"
#include "support/size.hpp"

namespace tfidf {

BestTerms::BestTerms(std::uint64_t groups, std::uint64_t top, Budget memory, TempSpace& temp)
    : top_(top),
      put_aside_(memory.take_one_in(8), temp),
      capacity_(std::min({top, memory.count_of(sizeof(ScoredTerm)), gibibyte})),
      chosen_(0, temp) {
  const std::size_t fit = memory.count_of(capacity_ * sizeof(ScoredTerm) + sizeof(Heap));
  if (capacity_ == top && fit > 1) heaps_ = std::vector<Heap>(std::min(groups, fit - 1));
  terms_.grow((heaps_.size() + 1) * capacity_ * sizeof(ScoredTerm));
  // Large heaps may stay nearly empty, and huge pages would make them resident.
  if (capacity_ <= 100) terms_.prefer_huge();
}

void BestTerms::offer(std::uint64_t group, const ScoredTerm& term) {
  if (group < heaps_.size()) {
    Heap& heap = heaps_[group];
    const tbb::spin_mutex::scoped_lock lock(heap.mutex);
    TopTerms best = top_of(group, heap.size);
    if (best.offer(term) && best.is_full())
      heap.least_score.store(best.worst().score, std::memory_order_relaxed);
  } else {
    const std::lock_guard lock(put_aside_mutex_);
    put_aside_.add({group, bytes_of(std::span(&term, 1))});
  }
}

void BestTerms::prefetch_offer(std::uint64_t group) const {
  if (group >= heaps_.size()) return;
  constexpr std::size_t terms_per_cache_line = 2;
  const std::size_t count = std::min<std::size_t>(capacity_, 16);
  for (std::size_t at = 0; at < count; at += terms_per_cache_line)
    fetch_ahead(terms_of(group) + at);
}

void BestTerms::choose_among_put_aside() {
  put_aside_.sort();
  for (auto item = put_aside_.next(); item;) {
    const std::uint64_t group = item->key;
    std::uint32_t size = 0;
    TopTerms best = top_of(heaps_.size(), size);
    for (; item && item->key == group; item = put_aside_.next()) {
      if (best.is_full() && capacity_ < top_) {
        fail("only {} terms of one group fit the budget; lower --top, or raise --memory",
             capacity_);
      }
      best.offer(Unpacker(item->bytes).fixed<ScoredTerm>());
    }
    for (const ScoredTerm& term : best.sort()) chosen_.push_back({group, term});
  }
  chosen_.flush();
}

void BestTerms::finish() {
  in_parallel_chunks(heaps_.size(), 1024,
                     [&](std::size_t group) { top_of(group, heaps_[group].size).sort(); });
  choose_among_put_aside();
}

void BestTerms::for_each_section(std::uint64_t size, const Visitor<Section>& visit) const {
  for (std::uint64_t end = 0; end < heaps_.size();) {
    const std::uint64_t first = end;
    for (std::uint64_t terms = 0; terms < size && end < heaps_.size();) terms += heaps_[end++].size;
    visit({true, first, end});
  }
  for (std::uint64_t first = 0; first < chosen_.size(); first += size) {
    visit({false, first, std::min(first + size, chosen_.size())});
  }
}

}  // namespace tfidf
