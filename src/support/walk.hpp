#pragma once

#include <functional>

namespace tfidf {

template <class Item>
using Visitor = std::function<void(const Item&)>;

/// Gives a visitor each item of a list that need not fit in memory. It may be called more than
/// once.
template <class Item>
using Walk = std::function<void(const Visitor<Item>&)>;

/// Takes a job's result. The walk is valid only during the call.
template <class Item>
using Report = std::function<void(const Walk<Item>&)>;

}  // namespace tfidf
