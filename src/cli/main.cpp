// The program's entry point. It changes the settings of the whole process, which the library must
// leave alone.
#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>

#include "cli/run.hpp"
#include "support/threads.hpp"

namespace {

/// If a standard descriptor were left closed, the next file opened would take its number, and get
/// our warnings or rows. Each is opened the wrong way round, so that using it still fails.
void occupy_standard_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) >= 0) continue;
    open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

/// glibc raises its thresholds as a program runs, and keeps an arena for each thread. Freed memory
/// would then stay resident, and count against --memory.
void return_freed_memory_promptly() {
#ifdef __GLIBC__
  constexpr int threshold = 128 << 10;
  mallopt(M_MMAP_THRESHOLD, threshold);
  mallopt(M_TRIM_THRESHOLD, threshold);
  // Each further arena reserves 64 MiB of address space.
  mallopt(M_ARENA_MAX, tfidf::address_space_limit() ? 1 : 4);
#endif
}

/// The terminate handler. oneTBB's threads start one another, and if one cannot, nothing can catch
/// its exception. That is rare, because a run first tests how many threads it can start.
[[noreturn]] void end_with_one_line() {
  if (!std::current_exception()) std::abort();
  static std::atomic_flag ending;
  while (ending.test_and_set()) pause();
  try {
    throw;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "tfidf: a thread failed (%s); lower --threads or --memory\n",
                 error.what());
  } catch (...) {
    std::abort();
  }
  std::_Exit(static_cast<int>(tfidf::ExitStatus::failed));
}

}  // namespace

int main(int argc, char** argv) {
  occupy_standard_descriptors();
  return_freed_memory_promptly();
  std::set_terminate(end_with_one_line);
  // A closed pipe or a file size limit then fails the write, and is handled like any other error.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  const tfidf::ExitStatus status =
      tfidf::run_command_line({argv + (argc > 0 ? 1 : 0), argv + argc});
  if (status == tfidf::ExitStatus::cut_short) {
    std::signal(SIGPIPE, SIG_DFL);
    std::raise(SIGPIPE);
  }
  return static_cast<int>(status);
}
