#include "analyses/neighbours/index/packed_index.hpp"

#include <algorithm>
#include <atomic>
#include <functional>
#include <numeric>

#include "support/parallel.hpp"

namespace tfidf::neighbours {
constexpr std::size_t items_per_task = 2048;

// A counting sort. Threads fill a list in any order, which cannot change what a search finds.
PackedIndex::PackedIndex(const HeldVectors& vectors, double threshold, std::size_t posting_count,
                         std::size_t list_count)
    : list_mask_(list_count - 1), begins_(list_mask_ + 2), postings_(posting_count) {
  const auto counter = [&](std::uint32_t term) {
    return std::atomic_ref<std::uint32_t>(begins_[term & list_mask_]);
  };
  in_parallel_chunks(vectors.size(), items_per_task, [&](std::uint32_t number) {
    const UnitVector vector = vectors[number];
    for (const std::uint32_t term : vector.terms().first(prefix_size(vector, threshold))) {
      counter(term).fetch_add(1, std::memory_order_relaxed);
    }
  });
  std::partial_sum(begins_.begin(), begins_.end(), begins_.begin());
  in_parallel_chunks(vectors.size(), items_per_task, [&](std::uint32_t number) {
    const UnitVector vector = vectors[number];
    for_each_posting(vector, number, prefix_size(vector, threshold),
                     [&](std::uint32_t term, const Posting& posting) {
                       postings_[counter(term).fetch_sub(1, std::memory_order_relaxed) - 1] =
                           posting;
                     });
  });
}

void PackedIndex::sort_by_mass() {
  in_parallel_chunks(begins_.size() - 1, items_per_task, [&](std::size_t list) {
    if (begins_[list + 1] - begins_[list] < 2) return;
    std::ranges::sort(postings_.data() + begins_[list], postings_.data() + begins_[list + 1],
                      std::greater(), [](const Posting& posting) { return posting.scaled_mass(); });
  });
}

}  // namespace tfidf::neighbours
