#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

namespace tfidf {

template <class Item>
using Visitor = std::function<void(const Item&)>;

/// A function that calls a visitor with each item of a list, which need not fit in memory. A walk
/// may be called more than once.
template <class Item>
using Walk = std::function<void(const Visitor<Item>&)>;

/// Consecutive parts of a list. Several threads may each walk one of them at the same time.
template <class Item>
struct Parts {
  std::size_t count = 0;
  std::function<void(std::size_t part, const Visitor<Item>&)> walk;
};

/// Takes the parts of a list one by one, and hands them to a visitor `at_once` at a time.
template <class Item>
class PartGatherer {
 public:
  PartGatherer(std::size_t at_once, const Visitor<Parts<Item>>& visit)
      : at_once_(at_once), visit_(visit) {}

  void add(Walk<Item> part) {
    parts_.push_back(std::move(part));
    if (parts_.size() == at_once_) flush();
  }

  /// Call this after the last part.
  void flush() {
    visit_({parts_.size(),
            [&](std::size_t part, const Visitor<Item>& visit) { parts_[part](visit); }});
    parts_.clear();
  }

 private:
  std::size_t at_once_;
  const Visitor<Parts<Item>>& visit_;
  std::vector<Walk<Item>> parts_;
};

/// Walks all the parts in order, on one thread.
template <class Item>
Walk<Item> joined(Walk<Parts<Item>> walk) {
  return [walk = std::move(walk)](const Visitor<Item>& visit) {
    walk([&](const Parts<Item>& parts) {
      for (std::size_t part = 0; part < parts.count; ++part) parts.walk(part, visit);
    });
  };
}

/// Receives a job's result as a walk, which is valid only during the call.
template <class Item>
using Report = std::function<void(const Walk<Item>&)>;

}  // namespace tfidf
