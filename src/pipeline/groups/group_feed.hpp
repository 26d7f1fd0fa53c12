#pragma once

#include <memory>

#include "pipeline/feed.hpp"

namespace tfidf {

/// A feed in which each group is a document. It reads and sorts all the input before it returns.
std::unique_ptr<Feed> open_group_feed(Job& job, const MemoryPlan& plan, const TermRules& rules,
                                      Reading reading);

}  // namespace tfidf
