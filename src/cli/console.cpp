#include "cli/console.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <string>

#include "support/text.hpp"

namespace tfidf {
namespace {

/// Not a member, because a signal handler reads it.
std::atomic<bool> status_is_shown = false;

void write_to_stderr(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(STDERR_FILENO, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return;
    if (count > 0) bytes.remove_prefix(count);
  }
}

void erase_shown_status() {
  if (status_is_shown.exchange(false)) write_to_stderr("\r\x1b[K");
}

void erase_status_and_die(int number) {
  erase_shown_status();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

void Console::say(std::string_view message) {
  print("tfidf: " + printable(message) + '\n');
}

void Console::print(std::string_view lines) {
  const std::lock_guard lock(mutex_);
  erase_shown_status();
  write_to_stderr(lines);
}

void Console::show_status(std::string_view line) {
  const std::lock_guard lock(mutex_);
  status_is_shown = true;
  write_to_stderr('\r' + std::string(line) + "\x1b[K");
}

void Console::erase_status() {
  const std::lock_guard lock(mutex_);
  erase_shown_status();
}

void Console::erase_status_on_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction current {};
    sigaction(number, nullptr, &current);
    // A signal that is ignored, as under nohup, stays ignored.
    if (current.sa_handler == SIG_DFL) std::signal(number, erase_status_and_die);
  }
}

}  // namespace tfidf
