#pragma once

#include <chrono>
#include <mutex>
#include <thread>

#include "cli/console.hpp"
#include "commands/common/shared_options.hpp"
#include "support/monitor.hpp"

namespace tfidf {

/// Shows a run's progress for as long as the object lives. It draws from a thread of its own, so
/// the workers only update counters. On a terminal it shows one line, which is erased at the end.
class Progress {
 public:
  Progress(ProgressMode mode, const Monitor& monitor, Console& console);

  /// Hides the progress line before output is written. Output to a terminal hides it for good.
  /// Output to a pipe may reach the screen too, as through `head`, so the first write of each burst
  /// hides it for a moment. Thread-safe.
  void make_way(bool terminal);

  /// Ends a log of progress lines with the totals, after a run that succeeded.
  void finish();

 private:
  using Clock = std::chrono::steady_clock;

  void watch(const std::stop_token& stop);

  const Monitor& monitor_;
  Console& console_;
  const bool redraws_;  ///< false if lines are simply appended
  const Clock::time_point start_ = Clock::now();

  std::mutex mutex_;
  Clock::time_point hidden_until_;
  Clock::time_point last_write_;
  std::jthread thread_;  ///< last, so that it ends before the members that it reads
};

}  // namespace tfidf
