#pragma once

#include <chrono>
#include <mutex>
#include <thread>

#include "cli/console.hpp"
#include "commands/common/shared_options.hpp"
#include "support/monitor.hpp"

namespace tfidf {

/// Shows how far a run has come for as long as the object lives, from a thread of its own, so that
/// the workers only update counters. On a terminal it is one line, erased at the end.
class Progress {
 public:
  Progress(ProgressMode mode, const Monitor& monitor, Console& console);

  /// Gets out of the way of output: for good if it goes to a terminal. What goes to a pipe may
  /// reach the screen too, as through `head`, so the line then pauses after the first of a burst of
  /// writes. Thread-safe.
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
