#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace tfidf {

/// Keeps the `k` best of the items that it is offered. `is_better(a, b)` must leave no ties, so
/// that the result does not depend on the order of the offers. Once there are `k` items, they are a
/// heap with the worst in front.
///
/// `Items` is the storage, which needs `data`, `size` and `push_back`.
template <class Item, auto is_better, class Items = std::vector<Item>>
class TopK {
 public:
  /// `k` is at least 1. `items` are empty, or as another `TopK` with the same `k` left them.
  explicit TopK(std::uint64_t k, Items items = {}) : k_(k), items_(std::move(items)) {}

  bool is_full() const { return items_.size() == k_; }

  /// Once it is full: the item that the next better one replaces.
  const Item& worst() const { return *items_.data(); }

  /// Returns whether the item is kept.
  bool offer(const Item& item) {
    if (!is_full()) {
      items_.push_back(item);
      if (is_full()) std::ranges::make_heap(items(), is_better);
      return true;
    }
    if (!is_better(item, worst())) return false;
    std::ranges::pop_heap(items(), is_better);
    items().back() = item;
    std::ranges::push_heap(items(), is_better);
    return true;
  }

  /// Puts the best item first. Only `clear` allows more offers after this.
  std::span<const Item> sort() {
    std::ranges::sort(items(), is_better);
    return items();
  }

  /// In no particular order, until `sort`.
  std::span<Item> items() { return {items_.data(), items_.size()}; }
  std::span<const Item> items() const { return {items_.data(), items_.size()}; }

  void clear() { items_.clear(); }

 private:
  std::uint64_t k_;
  Items items_;
};

}  // namespace tfidf
