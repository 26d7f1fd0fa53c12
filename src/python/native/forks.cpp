#include "python/native/forks.hpp"

#include <oneapi/tbb/global_control.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <optional>
#include <thread>

#include "python/native/gil.hpp"
#include "support/error.hpp"

namespace tfidf::python {
namespace {

using ForkClock = std::chrono::steady_clock;

constexpr std::chrono::seconds longest_wait_to_fork{2};

// The GIL guards these. A mutex would be one more lock that a child could inherit.
int running_jobs = 0;
int forking_threads = 0;
bool was_forked_during_job = false;

/// Not empty from the first job until the next fork. Without it, oneTBB detaches its threads after
/// each job, and a fork could not wait for one that holds a lock while it exits. It is never
/// destroyed, because that takes locks which a child may have inherited.
tbb::task_scheduler_handle& scheduler() {
  static auto* const handle = new tbb::task_scheduler_handle;
  return *handle;
}

/// When forks stop waiting for the jobs that are running now. They share one deadline, so that a
/// long job delays a pool of processes only once.
std::optional<ForkClock::time_point> fork_deadline;

/// Above 0 while this thread fetches a job's documents, which can run any Python code.
thread_local int jobs_of_this_thread = 0;

void let_other_threads_run() {
  const WithoutGil released;
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

/// A daemon thread's job outlives Python, and would crash once `exit` had destroyed the statics of
/// oneTBB and simdjson. The handler that is registered last runs first, and ends the process there.
void skip_destructors_if_busy() {
  if (running_jobs == 0 || was_forked_during_job) return;
#ifdef __GLIBC__
  on_exit(
      [](int status, void* /*unused*/) {
        std::fflush(nullptr);
        std::_Exit(status);
      },
      nullptr);
#endif
}

}  // namespace

RunningJob::RunningJob() {
  [[maybe_unused]] static const int registered = Py_AtExit(skip_destructors_if_busy);
  if (was_forked_during_job) {
    fail(
        "this process was forked in the middle of a call of tfidf, so it cannot start tfidf's "
        "threads; fork before that call, or use the start method \"spawn\" or \"forkserver\"");
  }
  // A job within a job goes ahead, because the fork is waiting for the outer one to end.
  while (forking_threads > 0 && jobs_of_this_thread == 0) let_other_threads_run();
  if (!scheduler()) scheduler() = tbb::task_scheduler_handle{tbb::attach{}};
  ++running_jobs;
  ++jobs_of_this_thread;
}

RunningJob::~RunningJob() {
  --jobs_of_this_thread;
  if (--running_jobs == 0) fork_deadline.reset();
}

void before_fork() {
  ++forking_threads;
  if (was_forked_during_job || jobs_of_this_thread > 0) return;
  while (running_jobs > 0) {
    if (!fork_deadline) fork_deadline = ForkClock::now() + longest_wait_to_fork;
    if (ForkClock::now() >= *fork_deadline) return;
    let_other_threads_run();
  }
  if (scheduler()) tbb::finalize(scheduler(), std::nothrow);
}

void after_fork_in_parent() {
  // The module may have been imported after the fork began.
  if (forking_threads > 0) --forking_threads;
}

void after_fork_in_child() {
  forking_threads = 0;
  was_forked_during_job = static_cast<bool>(scheduler());
}

}  // namespace tfidf::python
