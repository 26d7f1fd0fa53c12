// The settings of the whole process, which a library must leave alone.
#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <csignal>

#include "cli/run.hpp"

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
  mallopt(M_ARENA_MAX, 4);
#endif
}

}  // namespace

int main(int argc, char** argv) {
  occupy_standard_descriptors();
  return_freed_memory_promptly();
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
