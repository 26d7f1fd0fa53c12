#include "input/parquet/child_process.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <future>
#include <sstream>
#include <utility>

#include "input/bytes/search.hpp"
#include "input/files/paths.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

constexpr int cannot_run_status = 127;

File checked_file(int descriptor, const std::string& program) {
  if (descriptor < 0) fail("cannot run {}: {}", program, system_message());
  return {descriptor, program};
}

/// Runs in the child, where only async-signal-safe functions may be called. `descriptors` become
/// its 0, 1, 2 and 3.
[[noreturn]] void become_program(char* const* words, std::array<int, 4> descriptors, pid_t parent) {
  const int count = static_cast<int>(descriptors.size());
  bool is_ready = prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent;
  // They are moved out of the way first, since one may have the number that another is to get.
  for (int& descriptor : descriptors) descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, count);
  for (int number = 0; number < count; ++number) {
    is_ready = is_ready && dup2(descriptors[number], number) == number;
  }
  if (is_ready) execv(words[0], words);
  _exit(cannot_run_status);
}

}  // namespace

std::optional<std::string> find_program(const std::string& name) {
  const char* const path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::string program = fmt::format("{}/{}", folder, name);
    if (!folder.empty() && has_file_type(program, S_IFREG) && eaccess(program.c_str(), X_OK) == 0) {
      return program;
    }
  }
  return std::nullopt;
}

ChildProcess::ChildProcess(const std::vector<std::string>& words, const File& input)
    : messages_(checked_file(memfd_create("messages", MFD_CLOEXEC), words[0])) {
  const File nothing = checked_file(open("/dev/null", O_RDONLY | O_CLOEXEC), words[0]);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail("cannot run {}: {}", words[0], system_message());
  output_ = std::make_shared<File>(ends[0], words[0]);
  const File written(ends[1], words[0]);
  const std::array descriptors{nothing.descriptor(), written.descriptor(), messages_.descriptor(),
                               input.descriptor()};
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });

  std::promise<pid_t> promise;
  std::future<pid_t> started = promise.get_future();
  parent_ = std::thread([&, promise = std::move(promise), parent = getpid()]() mutable {
    const pid_t id = fork();
    if (id == 0) become_program(pointers.data(), descriptors, parent);
    promise.set_value(id > 0 ? id : -errno);
    // The child is not reaped here, so its id cannot pass to another process before `kill`.
    siginfo_t ignored{};
    while (id > 0 && waitid(P_PID, id, &ignored, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
    }
  });
  id_ = started.get();
  if (id_ > 0) return;
  parent_.join();
  fail("cannot run {}: {}", words[0], system_message(-id_));
}

ChildProcess::~ChildProcess() {
  if (id_ < 0) return;
  kill(id_, SIGKILL);
  parent_.join();
  waitpid(id_, nullptr, 0);
}

std::optional<std::string> ChildProcess::wait() {
  parent_.join();
  int status = 0;
  if (waitpid(std::exchange(id_, -1), &status, 0) < 0) {
    return "its exit status is lost, because this process ignores SIGCHLD";
  }
  if (WIFSIGNALED(status)) return fmt::format("it was killed by signal {}", WTERMSIG(status));
  if (WEXITSTATUS(status) == 0) return std::nullopt;
  std::string message(std::min<std::uint64_t>(messages_.size().value_or(0), 500), '\0');
  messages_.read_at(0, message);
  const std::string_view text = trim_space(message);
  return text.empty() ? fmt::format("it ended with status {}", WEXITSTATUS(status))
                      : printable(text.substr(0, text.find('\n')));
}

}  // namespace tfidf
