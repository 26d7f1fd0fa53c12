#pragma once

#include <algorithm>
#include <cstddef>

#include "support/monitor.hpp"

namespace tfidf {

/// `in_parallel` for a `body` that is too quick to be a task of its own.
template <class Body>
void in_parallel_chunks(std::size_t count, Body body) {
  constexpr std::size_t per_task = 32;
  in_parallel((count + per_task - 1) / per_task, [&](std::size_t task) {
    const std::size_t end = std::min(count, (task + 1) * per_task);
    for (std::size_t index = task * per_task; index < end; ++index) body(index);
  });
}

}  // namespace tfidf
