#include "support/monitor.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <ctime>

namespace tfidf {
namespace {

thread_local StageTimer* running_timer = nullptr;

std::uint64_t thread_nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<std::uint64_t>(now.tv_sec) * 1'000'000'000 + now.tv_nsec;
}

}  // namespace

Stage& Monitor::stage(std::string_view name, bool serial) {
  const std::lock_guard lock(mutex_);
  for (Stage& known : stages_) {
    if (known.name == name && known.serial == serial) return known;
  }
  Stage& added = stages_.emplace_back();
  added.name = name;
  added.serial = serial;
  return added;
}

StageTimer::StageTimer(Monitor* monitor, Stage* stage)
    : monitor_(monitor), stage_(stage), outer_(running_timer), since_(thread_nanoseconds()) {
  if (outer_ != nullptr) outer_->charge(since_);
  running_timer = this;
}

StageTimer::~StageTimer() {
  charge(thread_nanoseconds());
  if (outer_ != nullptr) outer_->since_ = since_;
  running_timer = outer_;
}

Monitor* StageTimer::current_monitor() {
  return running_timer != nullptr ? running_timer->monitor_ : nullptr;
}

void StageTimer::charge(std::uint64_t now) {
  if (stage_ != nullptr) stage_->busy_nanoseconds += now - since_;
  since_ = now;
}

void in_parallel(std::size_t count, const std::function<void(std::size_t)>& body) {
  if (count == 1) return body(0);
  const bool timed = running_timer != nullptr && running_timer->stage_ != nullptr;
  Monitor* monitor = timed ? running_timer->monitor_ : nullptr;
  Stage* stage = timed ? &monitor->stage(running_timer->stage_->name, false) : nullptr;
  const StageTimer waiting(nullptr, nullptr);
  // By default, a failure in an outer loop would cancel this one too, which would then return
  // normally with part of its work undone.
  tbb::task_group_context own_context(tbb::task_group_context::isolated);
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(
        std::size_t{0}, count,
        [&](std::size_t index) {
          const StageTimer timer(monitor, stage);
          body(index);
        },
        tbb::simple_partitioner(), own_context);
  });
}

}  // namespace tfidf
