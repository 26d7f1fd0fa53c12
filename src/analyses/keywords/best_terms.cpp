#include "analyses/keywords/best_terms.hpp"

#include <algorithm>

#include "support/error.hpp"
#include "support/monitor.hpp"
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
  terms_.resize((heaps_.size() + 1) * capacity_);
}

void BestTerms::push(Heap& heap, ScoredTerm* terms, const ScoredTerm& term) const {
  if (heap.size == capacity_) {
    if (!is_better_term(term, terms[0])) return;
    std::pop_heap(terms, terms + heap.size--, is_better_term);
  }
  terms[heap.size++] = term;
  std::push_heap(terms, terms + heap.size, is_better_term);
  if (heap.size == capacity_) heap.least_score.store(terms[0].score, std::memory_order_relaxed);
}

void BestTerms::put_aside(std::uint64_t group, const ScoredTerm& term) {
  const std::lock_guard lock(put_aside_mutex_);
  put_aside_.add({group, bytes_of(std::span(&term, 1))});
}

void BestTerms::choose_among_put_aside() {
  ScoredTerm* const terms = &terms_[heaps_.size() * capacity_];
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
    std::sort_heap(terms, terms + heap.size, is_better_term);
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
      ScoredTerm* const terms = &terms_[group * capacity_];
      std::sort_heap(terms, terms + heaps_[group].size, is_better_term);
    }
  });
  choose_among_put_aside();
}

void BestTerms::for_each(
    const std::function<void(std::uint64_t group, const ScoredTerm&)>& visit) const {
  for (std::size_t group = 0; group < heaps_.size(); ++group) {
    for (const ScoredTerm& term : std::span(&terms_[group * capacity_], heaps_[group].size)) {
      visit(group, term);
    }
  }
  constexpr std::uint64_t terms_at_once = 1024;
  Buffer<char> scratch;
  for (std::uint64_t first = 0; first < chosen_count_; first += terms_at_once) {
    Unpacker in = chosen_.range(first, std::min(terms_at_once, chosen_count_ - first), scratch);
    while (!in.done()) {
      const auto chosen = in.fixed<ChosenTerm>();
      visit(chosen.group, chosen.term);
    }
  }
}

}  // namespace tfidf
