#include "pipeline/job.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

#include "pipeline/memory_plan.hpp"

namespace tfidf {

void run_job(Job& job, const std::function<void()>& work) {
  // TBB prints a warning when an arena asks for more than the process allows.
  const auto threads = std::min<std::size_t>(
      affordable_threads(job.settings.resources),
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
  job.monitor.threads = threads;
  tbb::task_arena(static_cast<int>(threads)).execute([&] {
    const StageTimer timer(job.monitor, "set up and free");
    work();
  });
  job.monitor.spilled_bytes = job.temp.bytes_written.load();
}

}  // namespace tfidf
