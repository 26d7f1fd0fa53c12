#pragma once

#include <compare>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

namespace tfidf {

/// Merges sorted sources into one sorted sequence, with a binary heap of their current keys.
///
/// A `Source` is a cursor that starts before its first item, and has two functions:
/// - `bool next()` moves to the next item, and returns false at the end.
/// - `key()` returns the current item's key, which is cheap to copy and has `<=>` and `==`. The key
///   may point into the source, as long as it stays valid until `next` is called again.
///
/// The merge copies no items. It says which source holds the next one, and advances that source
/// only at the following call, so the caller can read the item in place.
template <class Source>
class KWayMerge {
 public:
  explicit KWayMerge(std::vector<Source> sources) : sources_(std::move(sources)) {
    for (std::size_t index = 0; index < sources_.size(); ++index) {
      if (sources_[index].next()) heap_.push_back({sources_[index].key(), index});
    }
    for (std::size_t node = heap_.size() / 2; node-- > 0;) sift_down(node, heap_[node]);
  }

  /// Returns the source that holds the next item, or null at the end. Items with equal keys come in
  /// the order of their sources, so the merge is stable.
  const Source* next() {
    advance_taken();
    if (heap_.empty()) return nullptr;
    taken_.push_back(0);
    return &sources_[heap_.front().source];
  }

  /// Takes one item from every source that is at the smallest key, and returns the indexes of those
  /// sources in no particular order. The result is empty at the end, and valid until the next call.
  std::span<const std::size_t> next_group() {
    group_.clear();
    if (next() == nullptr) return {};
    // Every node with the smallest key has a parent with that key, so search down from the root.
    for (std::size_t visited = 0; visited < taken_.size(); ++visited) {
      const std::size_t node = taken_[visited];
      group_.push_back(heap_[node].source);
      for (const std::size_t child : {2 * node + 1, 2 * node + 2}) {
        if (child < heap_.size() && heap_[child].key == heap_.front().key) taken_.push_back(child);
      }
    }
    return group_;
  }

  const Source& source(std::size_t index) const { return sources_[index]; }

 private:
  struct Head {
    decltype(std::declval<const Source&>().key()) key;
    std::size_t source;

    bool precedes(const Head& other) const {
      const auto order = key <=> other.key;
      return std::is_eq(order) ? source < other.source : std::is_lt(order);
    }
  };

  /// Advances the sources that the last call returned. It goes from the deepest node up, so that
  /// the nodes below the one being replaced always form a valid heap.
  void advance_taken() {
    for (; !taken_.empty(); taken_.pop_back()) {
      const std::size_t node = taken_.back();
      const std::size_t index = heap_[node].source;
      if (sources_[index].next()) {
        sift_down(node, {sources_[index].key(), index});
      } else {
        const Head last = heap_.back();
        heap_.pop_back();
        if (node < heap_.size()) sift_down(node, last);
      }
    }
  }

  /// Overwrites `node` with `head`, and moves it down to where it belongs.
  void sift_down(std::size_t node, const Head head) {
    const std::size_t size = heap_.size();
    for (std::size_t child = 2 * node + 1; child < size; child = 2 * node + 1) {
      if (child + 1 < size && heap_[child + 1].precedes(heap_[child])) ++child;
      if (head.precedes(heap_[child])) break;
      heap_[node] = heap_[child];
      node = child;
    }
    heap_[node] = head;
  }

  std::vector<Source> sources_;
  std::vector<Head> heap_;          ///< one node for each source that has not ended
  std::vector<std::size_t> taken_;  ///< the nodes that the last call returned, in ascending order
  std::vector<std::size_t> group_;
};

}  // namespace tfidf
