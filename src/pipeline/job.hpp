#pragma once

#include <functional>
#include <stop_token>

#include "options/settings.hpp"
#include "support/error.hpp"
#include "support/monitor.hpp"
#include "support/storage/spill_buffer.hpp"

namespace tfidf {

struct MemoryPlan;

/// One run of a command or one call of the library: its settings, and where it reports and spills.
struct Job {
  const Settings& settings;
  Monitor& monitor;
  Warn warn;  ///< never empty; called one call at a time
  std::stop_token stop;
  const MemoryPlan* plan = nullptr;  ///< if set, it replaces the plan that the budget gives
  TempSpace temp{settings.resources.temp_dir};
  std::size_t compressor_bytes = 0;  ///< the part of the budget that compresses the output

  /// Takes advice that is only for a person who is watching. Empty if nobody is.
  Warn advise;
  /// Whether it is worth a warning that the input gave no terms. Python has its own error for that.
  bool expects_terms = true;
};

/// Runs `work` in a task arena with the job's threads, as far as `tbb::global_control` allows.
/// Everything that takes a `Job` is called from within this.
void run_job(Job& job, const std::function<void()>& work);

}  // namespace tfidf
