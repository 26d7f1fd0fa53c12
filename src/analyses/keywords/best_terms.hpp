#pragma once

#include <oneapi/tbb/spin_mutex.h>

#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "support/prefetch.hpp"
#include "support/storage/pages.hpp"
#include "support/storage/record_sorter.hpp"
#include "support/storage/spill_array.hpp"
#include "support/top_k.hpp"
#include "support/walk.hpp"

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
  BestTerms(std::uint64_t groups, std::uint64_t top, Budget memory, TempSpace& temp);

  // These are thread-safe. With many groups each would miss the cache, so call a `prefetch` first.

  /// A term with a lower score need not be offered.
  double least_score(std::uint64_t group) const {
    return group < heaps_.size() ? heaps_[group].least_score.load(std::memory_order_relaxed) : 0;
  }
  void prefetch_least_score(std::uint64_t group) const {
    if (group < heaps_.size()) fetch_ahead(&heaps_[group]);
  }
  void offer(std::uint64_t group, const ScoredTerm& term);
  void prefetch_offer(std::uint64_t group) const;

  /// Call it after the last offer. Throws `Error` if one group's best terms do not fit the memory.
  void finish();

  /// Consecutive terms of the result, which is by group and then best first.
  struct Section {
    bool of_heaps;  ///< whether `first` and `end` index `heaps_`, or else `chosen_`
    std::uint64_t first;
    std::uint64_t end;
  };

  /// Cuts the result into sections of about `size` terms. A heap is never cut.
  void for_each_section(std::uint64_t size, const Visitor<Section>& visit) const;

  /// Calls `visit(group, term)`. Thread-safe.
  template <class Visit>
  void for_each_in(const Section& section, Visit visit) const {
    if (section.of_heaps) {
      for (std::size_t group = section.first; group < section.end; ++group) {
        for (const ScoredTerm& term : std::span(terms_of(group), heaps_[group].size))
          visit(group, term);
      }
      return;
    }
    for (auto reader = chosen_.reader(section.first, section.end); !reader.done();) {
      const ChosenTerm chosen = reader.next();
      visit(chosen.group, chosen.term);
    }
  }

  /// The same for the whole result.
  template <class Visit>
  void for_each(Visit visit) const {
    for_each_in({true, 0, heaps_.size()}, visit);
    for_each_in({false, 0, chosen_.size()}, visit);
  }

 private:
  struct Heap {
    std::atomic<double> least_score = 0;  ///< once it is full
    std::uint32_t size = 0;
    tbb::spin_mutex mutex;
  };
  struct ChosenTerm {
    std::uint64_t group;
    ScoredTerm term;
  };

  /// The storage of one heap, within `terms_`.
  struct HeapTerms {
    ScoredTerm* terms;
    std::uint32_t* count;

    ScoredTerm* data() const { return terms; }
    std::size_t size() const { return *count; }
    void push_back(const ScoredTerm& term) const { terms[(*count)++] = term; }
  };
  struct IsBetter {
    bool operator()(const ScoredTerm& a, const ScoredTerm& b) const {
      return a.score != b.score ? a.score > b.score : a.text < b.text;
    }
  };
  using TopTerms = TopK<ScoredTerm, IsBetter{}, HeapTerms>;

  TopTerms top_of(std::size_t heap, std::uint32_t& size) const {
    return TopTerms(capacity_, {terms_of(heap), &size});
  }
  ScoredTerm* terms_of(std::size_t heap) const {
    return reinterpret_cast<ScoredTerm*>(terms_.data()) + heap * capacity_;
  }
  void choose_among_put_aside();

  std::uint64_t top_;
  std::mutex put_aside_mutex_;
  RecordSorter put_aside_;  ///< the offers for the groups that have no heap
  std::size_t capacity_;    ///< of one heap: `top_`, if that fits
  std::vector<Heap> heaps_;
  Pages terms_;  ///< the storage of each heap, and a spare that the other groups use in turn

  SpillArray<ChosenTerm> chosen_;  ///< the best of those put aside
};

}  // namespace tfidf
