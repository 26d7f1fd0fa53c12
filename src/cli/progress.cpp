#include "cli/progress.hpp"

#include <unistd.h>

#include <condition_variable>
#include <system_error>

#include "cli/progress_line.hpp"
#include "cli/terminal.hpp"

namespace tfidf {
namespace {

constexpr std::chrono::milliseconds progress_tick{100};
constexpr std::chrono::milliseconds progress_pause{500};
constexpr std::chrono::seconds progress_log_interval{1};
constexpr std::size_t progress_log_width = 200;

std::string_view activity_of(Phase phase) {
  constexpr std::array<std::string_view, 5> names{"starting", "counting", "merging", "analysing",
                                                  "writing"};
  return names.at(static_cast<std::size_t>(phase));
}

double in_seconds(std::chrono::duration<double> time) {
  return time.count();
}

}  // namespace

Progress::Progress(ProgressMode mode, const Monitor& monitor, Console& console)
    : monitor_(monitor),
      console_(console),
      redraws_(isatty(STDERR_FILENO) != 0 && !terminal_is_dumb()) {
  if (mode == ProgressMode::never || (mode == ProgressMode::automatic && !redraws_)) return;
  if (mode == ProgressMode::automatic) hidden_until_ = start_ + progress_pause;
  if (redraws_) Console::erase_status_on_signals();
  try {
    thread_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
  } catch (const std::system_error&) {
    return;  // the system allows no more threads, and the run can do without progress
  }
}

void Progress::make_way(bool terminal) {
  if (!redraws_) return;
  const std::lock_guard lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (terminal || now - last_write_ > progress_pause) {
    hidden_until_ =
        std::max(hidden_until_, terminal ? Clock::time_point::max() : now + progress_pause);
    console_.erase_status();
  }
  last_write_ = now;
}

void Progress::finish() {
  const bool logging = thread_.joinable() && !redraws_;
  thread_ = {};  // stops and joins it
  if (!logging) return;
  console_.say(progress_line(
      {"done", monitor_.input_bytes, 0, monitor_.documents, in_seconds(Clock::now() - start_)},
      progress_log_width));
}

void Progress::watch(const std::stop_token& stop) {
  Phase phase = Phase::starting;
  Clock::time_point phase_start = start_;
  Clock::time_point previous_look = start_;
  Clock::time_point next_log = start_;
  std::condition_variable_any timer;  // only a stop ends its wait early
  std::unique_lock lock(mutex_);
  do {
    const Clock::time_point now = Clock::now();
    if (const Phase current = monitor_.phase; current != phase) {
      phase = current;
      phase_start = previous_look;
      next_log = now;
    }
    previous_look = now;
    ProgressSample sample{activity_of(phase), monitor_.bytes_done, monitor_.bytes_total,
                          monitor_.documents_done, in_seconds(now - phase_start)};
    // A merge reads no input, so a rate and a time left would be those of the pass before.
    if (phase == Phase::merging) sample.bytes_done = sample.bytes_total = 0;
    if (redraws_ && now >= hidden_until_ && !in_background_of(STDERR_FILENO)) {
      // Some terminals wrap as soon as the last cell is filled.
      console_.show_status(progress_line(sample, terminal_width(STDERR_FILENO).value_or(80) - 1));
    } else if (!redraws_ && now >= next_log) {
      console_.say(progress_line(sample, progress_log_width));
      next_log = now + progress_log_interval;
    }
  } while (!timer.wait_for(lock, stop, progress_tick, [&] { return stop.stop_requested(); }));
  console_.erase_status();
}

}  // namespace tfidf
