#include "analyses/keywords/best_terms.hpp"

#include <algorithm>

#include "support/error.hpp"
#include "support/monitor.hpp"
#include "support/prefetch.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

constexpr auto is_better_term = [](const ScoredTerm& a, const ScoredTerm& b) {
  return a.score != b.score ? a.score > b.score : a.text < b.text;
};

std::size_t memory_for_heaps(std::size_t memory) {
  return memory / 8 * 7;
}

}  // namespace

BestTerms::BestTerms(std::uint64_t groups, std::uint64_t top, std::size_t memory, TempSpace& temp)
    : top_(top),
      capacity_(std::min({top, memory_for_heaps(memory) / sizeof(ScoredTerm), gibibyte})),
      put_aside_(memory - memory_for_heaps(memory), temp),
      chosen_(0, temp) {
  const std::size_t fit =
      memory_for_heaps(memory) / (capacity_ * sizeof(ScoredTerm) + sizeof(Heap));
  if (capacity_ == top && fit > 1) heaps_ = std::vector<Heap>(std::min(groups, fit - 1));
  terms_.grow((heaps_.size() + 1) * capacity_ * sizeof(ScoredTerm));
  // Large heaps may stay nearly empty, and huge pages would make them resident.
  if (capacity_ <= 100) terms_.prefer_huge();
}

void BestTerms::push(Heap& heap, ScoredTerm* terms, const ScoredTerm& term) const {
  if (heap.size < capacity_) {
    terms[heap.size++] = term;
    if (heap.size < capacity_) return;
    std::make_heap(terms, terms + heap.size, is_better_term);
  } else {
    if (!is_better_term(term, terms[0])) return;
    std::pop_heap(terms, terms + heap.size, is_better_term);
    terms[heap.size - 1] = term;
    std::push_heap(terms, terms + heap.size, is_better_term);
  }
  heap.least_score.store(terms[0].score, std::memory_order_relaxed);
}

void BestTerms::offer(std::uint64_t group, const ScoredTerm& term) {
  if (group < heaps_.size()) {
    const tbb::spin_mutex::scoped_lock lock(heaps_[group].mutex);
    push(heaps_[group], terms_of(group), term);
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
  ScoredTerm* const terms = terms_of(heaps_.size());
  put_aside_.sort();
  for (auto item = put_aside_.next(); item;) {
    const std::uint64_t group = item->key;
    Heap heap;
    for (; item && item->key == group; item = put_aside_.next()) {
      if (heap.size == capacity_ && capacity_ < top_) {
        fail("only {} terms of one group fit the budget; lower --top, or raise --memory",
             capacity_);
      }
      push(heap, terms, Unpacker(item->bytes).fixed<ScoredTerm>());
    }
    std::sort(terms, terms + heap.size, is_better_term);
    for (const ScoredTerm& term : std::span(terms, heap.size)) {
      chosen_.set(chosen_count_++, {group, term});
    }
  }
  chosen_.flush();
}

void BestTerms::finish() {
  constexpr std::size_t slices = 64;
  in_parallel(slices, [&](std::size_t slice) {
    const std::size_t end = (slice + 1) * heaps_.size() / slices;
    for (std::size_t group = slice * heaps_.size() / slices; group < end; ++group) {
      ScoredTerm* const terms = terms_of(group);
      std::sort(terms, terms + heaps_[group].size, is_better_term);
    }
  });
  choose_among_put_aside();
}

void BestTerms::for_each_section(std::uint64_t size, const Visitor<Section>& visit) const {
  for (std::uint64_t end = 0; end < heaps_.size();) {
    const std::uint64_t first = end;
    for (std::uint64_t terms = 0; terms < size && end < heaps_.size();) terms += heaps_[end++].size;
    visit({true, first, end});
  }
  for (std::uint64_t first = 0; first < chosen_count_; first += size) {
    visit({false, first, std::min(first + size, chosen_count_)});
  }
}

void BestTerms::for_each_in(
    const Section& section,
    const std::function<void(std::uint64_t group, std::span<const ScoredTerm>)>& visit) const {
  if (section.of_heaps) {
    for (std::size_t group = section.first; group < section.end; ++group) {
      visit(group, {terms_of(group), heaps_[group].size});
    }
    return;
  }
  constexpr std::uint64_t terms_at_once = 1024;
  Buffer<char> scratch;
  for (std::uint64_t first = section.first; first < section.end; first += terms_at_once) {
    Unpacker in = chosen_.range(first, std::min(terms_at_once, section.end - first), scratch);
    while (!in.done()) {
      const auto chosen = in.fixed<ChosenTerm>();
      visit(chosen.group, {&chosen.term, 1});
    }
  }
}

}  // namespace tfidf
