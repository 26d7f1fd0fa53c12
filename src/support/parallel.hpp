// Two ways to divide a loop among threads, both built on `in_parallel`.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>

#include "support/monitor.hpp"

namespace tfidf {

/// For a `body(index)` that is too quick to be a task of its own.
template <class Body>
void in_parallel_chunks(std::size_t count, std::size_t per_task, Body body) {
  in_parallel((count + per_task - 1) / per_task, [&](std::size_t task) {
    const std::size_t end = std::min(count, (task + 1) * per_task);
    for (std::size_t index = task * per_task; index < end; ++index) body(index);
  });
}

/// For a `body(worker, index)` that needs buffers of its own. `worker` is less than `workers`, and
/// two calls with the same one never overlap.
template <class Body>
void share_among_workers(std::size_t count, std::size_t workers, Body body) {
  std::atomic<std::size_t> next = 0;
  in_parallel(std::min(count, workers), [&](std::size_t worker) {
    for (std::size_t index = next++; index < count; index = next++) body(worker, index);
  });
}

}  // namespace tfidf
