#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

namespace tfidf {

enum class Phase { starting, counting, merging, analysing, writing };

struct Stage {
  std::string_view name;
  bool serial = false;
  std::atomic<std::uint64_t> busy_nanoseconds = 0;  ///< CPU time, summed over threads
};

/// How far a run has come, and where its time went. Any thread may read the counters at any time.
class Monitor {
 public:
  std::atomic<Phase> phase = Phase::starting;

  // Progress within the current phase. In the second pass, the bytes are those of the input
  // documents whose rows have been written.
  std::atomic<std::uint64_t> bytes_done = 0;
  std::atomic<std::uint64_t> bytes_total = 0;  ///< 0 if unknown
  std::atomic<std::uint64_t> documents_done = 0;

  // Totals for the whole run, which are final once it has ended.
  std::atomic<std::uint64_t> input_bytes = 0;
  std::atomic<std::uint64_t> documents = 0;
  std::atomic<std::uint64_t> first_source_size = 0;  ///< see `Reader::first_source_size`
  std::atomic<std::uint64_t> terms = 0;              ///< distinct and kept
  std::atomic<std::uint64_t> weights = 0;            ///< cells in all rows
  std::atomic<std::uint64_t> spilled_bytes = 0;
  std::atomic<unsigned> threads = 0;

  /// What --stop-words auto found; empty without it. Read it only once the input has ended.
  std::string stop_word_languages;

  /// Finds or adds a stage. `name` is not copied, so it should be a string literal.
  Stage& stage(std::string_view name, bool serial);

  /// The stages in order of first use. Call this only after the run has ended.
  const std::deque<Stage>& stages() const { return stages_; }

 private:
  std::mutex mutex_;
  std::deque<Stage> stages_;
};

/// Adds this thread's CPU time to a stage for as long as the timer exists. Time spent under a
/// nested timer goes only to the nested timer's stage.
class StageTimer {
 public:
  StageTimer(Monitor& monitor, Stage& stage) : StageTimer(&monitor, &stage) {}
  StageTimer(Monitor& monitor, std::string_view serial_stage)
      : StageTimer(monitor, monitor.stage(serial_stage, true)) {}
  StageTimer(const StageTimer&) = delete;
  StageTimer& operator=(const StageTimer&) = delete;
  ~StageTimer();

  /// The monitor that this thread's time now goes to, or null. A new thread can be timed with it.
  static Monitor* current_monitor();

 private:
  friend void in_parallel(std::size_t count, const std::function<void(std::size_t)>& body);
  StageTimer(Monitor* monitor, Stage* stage);
  void charge(std::uint64_t now);

  Monitor* monitor_;
  Stage* stage_;
  StageTimer* outer_;
  std::uint64_t since_;
};

/// Runs `body(0)` to `body(count - 1)` on all threads, and counts the time as parallel work of the
/// current `StageTimer`'s stage. While it waits, the calling thread runs no unrelated oneTBB task,
/// so it may safely hold a lock. It returns normally only if every body has run.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& body);

}  // namespace tfidf
