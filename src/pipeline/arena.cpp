#include "pipeline/arena.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include "pipeline/memory_plan.hpp"

namespace tfidf {

void run_job(const Task& task, const std::function<void(TempSpace&)>& job) {
  // TBB prints a warning when an arena asks for more than the process allows.
  const auto threads = std::min<std::size_t>(
      affordable_threads(task.settings.resources),
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
  task.monitor.threads = threads;
  TempSpace temp{task.settings.resources.temp_dir};
  tbb::task_arena(static_cast<int>(threads)).execute([&] {
    const StageTimer timer(task.monitor, "set up and free");
    job(temp);
  });
  task.monitor.spilled_bytes = temp.bytes_written.load();
}

}  // namespace tfidf
