// Keeps oneTBB usable in a forked child. A child has none of its parent's other threads, so a lock
// that one of them held stays locked for ever. A fork therefore holds back new jobs, waits for the
// running ones, and then ends oneTBB's threads.
//
// It cannot wait without limit, because a job may be reading what the child is meant to write. A
// child that was forked during a job refuses jobs of its own, since any of them could hang.
//
// The caller holds the GIL for everything here.
#pragma once

namespace tfidf::python {

/// Must exist for as long as a job uses oneTBB.
class RunningJob {
 public:
  /// Waits while another thread forks. Throws `Error` in a child that cannot run jobs.
  RunningJob();
  RunningJob(const RunningJob&) = delete;
  RunningJob& operator=(const RunningJob&) = delete;
  ~RunningJob();
};

/// The hooks for `os.register_at_fork`.
void before_fork();
void after_fork_in_parent();
void after_fork_in_child();

}  // namespace tfidf::python
