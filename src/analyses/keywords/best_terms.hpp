#pragma once

#include <oneapi/tbb/spin_mutex.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <vector>

#include "analyses/keywords/spill_table.hpp"
#include "support/storage/buffer.hpp"
#include "support/storage/record_sorter.hpp"

namespace tfidf {

struct ScoredTerm {
  double score;        ///< not negative
  std::uint64_t text;  ///< see `TermFacts`; the smaller wins a tie
  std::uint64_t count;
  std::uint64_t rest_count;
};

/// Keeps the best terms of each group, in whatever order they are offered. As many groups as fit
/// have a heap in memory. All offers for the others are sorted by group, on disk if need be.
class BestTerms {
 public:
  BestTerms(std::uint64_t groups, std::uint64_t top, std::size_t memory, TempSpace& temp);

  /// Thread-safe.
  void offer(std::uint64_t group, const ScoredTerm& term) {
    if (group >= heaps_.size()) return put_aside(group, term);
    Heap& heap = heaps_[group];
    if (term.score < heap.least_score.load(std::memory_order_relaxed)) return;
    const tbb::spin_mutex::scoped_lock lock(heap.mutex);
    push(heap, &terms_[group * capacity_], term);
  }

  /// Call it after the last offer. Throws `Error` if one group's best terms do not fit the memory.
  void finish();

  /// Visits the terms by group, best first.
  void for_each(const std::function<void(std::uint64_t group, const ScoredTerm&)>& visit) const;

 private:
  /// Its worst term is on top.
  struct Heap {
    std::atomic<double> least_score = 0;  ///< once it is full
    std::uint32_t size = 0;
    tbb::spin_mutex mutex;
  };
  struct ChosenTerm {
    std::uint64_t group;
    ScoredTerm term;
  };

  void push(Heap& heap, ScoredTerm* terms, const ScoredTerm& term) const;
  void put_aside(std::uint64_t group, const ScoredTerm& term);
  void choose_among_put_aside();

  std::uint64_t top_;
  std::size_t capacity_;  ///< of one heap: `top_`, if that fits
  std::vector<Heap> heaps_;
  Buffer<ScoredTerm> terms_;  ///< those of each heap, and of one more for the other groups in turn

  std::mutex put_aside_mutex_;
  RecordSorter put_aside_;
  SpillTable<ChosenTerm> chosen_;
  std::uint64_t chosen_count_ = 0;
};

}  // namespace tfidf
