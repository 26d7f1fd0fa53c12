#include "support/storage/file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "support/error.hpp"

namespace tfidf {
namespace {

/// Whether a failed read or write should be repeated. If a non-blocking descriptor was not ready,
/// this waits until it is.
bool can_retry(int descriptor, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd waited{descriptor, event, 0};
  poll(&waited, 1, -1);
  return true;
}

}  // namespace

File::File(int descriptor, std::string name, std::string remedy)
    : descriptor_(descriptor), name_(std::move(name)), remedy_(std::move(remedy)) {}

File::File(File&& other) noexcept : descriptor_(-1) {
  *this = std::move(other);
}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(name_, other.name_);
  std::swap(remedy_, other.remedy_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

File File::open(const std::string& path) {
  const bool is_stdin = path == "-";
  const std::string name = is_stdin ? "stdin" : path;
  const int descriptor = is_stdin ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)
                                  : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail("{}: {}", name, system_message());
  File file(descriptor, name);
  struct stat status {};
  if (fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode)) {
    fail("{}: {}", name, system_message(EISDIR));
  }
  return file;
}

File File::temporary(const std::string& directory) {
  int descriptor = ::open(directory.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
  if (descriptor < 0 && errno == EOPNOTSUPP) {  // NFS, for one
    std::string path = directory + "/tfidf-XXXXXX";
    descriptor = mkostemp(path.data(), O_CLOEXEC);
    if (descriptor >= 0) unlink(path.c_str());
  }
  const int cause = errno;
  File file(descriptor, "temporary file in " + directory,
            "choose another directory with --temp-dir, or raise --memory");
  errno = cause;
  if (descriptor < 0) file.fail_to_write();
  return file;
}

std::optional<std::uint64_t> File::size() const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return status.st_size;
}

std::size_t File::read_some(std::span<char> into) const {
  while (true) {
    const ssize_t count = ::read(descriptor_, into.data(), into.size());
    if (count >= 0) return count;
    if (!can_retry(descriptor_, POLLIN)) fail_to_read();
  }
}

void File::read_at(std::uint64_t offset, std::span<char> into) const {
  while (!into.empty()) {
    const ssize_t count = pread(descriptor_, into.data(), into.size(), static_cast<off_t>(offset));
    if (count == 0) {
      fail("{}: the file became shorter while it was read; run again, on a copy if it is in use",
           name_);
    }
    if (count < 0 && errno != EINTR) fail_to_read();
    if (count < 0) continue;
    into = into.subspan(count);
    offset += count;
  }
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (!can_retry(descriptor_, POLLOUT)) {
      fail_to_write();
    }
  }
}

void File::write_at(std::uint64_t offset, std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count =
        pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0 && errno != EINTR) fail_to_write();
    if (count < 0) continue;
    bytes.remove_prefix(count);
    offset += count;
  }
}

void File::enlarge_pipe() const {
  constexpr int unprivileged_limit = 1 << 20;
  if (fcntl(descriptor_, F_GETPIPE_SZ) >= unprivileged_limit) return;
  if (fcntl(descriptor_, F_SETPIPE_SZ, unprivileged_limit) < 0) return;
  // Until its commit e95aada4cb93, Linux woke a waiting writer just before the pipe grew. The
  // writer could find it still full, and then sleep for ever. Setting the size again wakes it.
  fcntl(descriptor_, F_SETPIPE_SZ, unprivileged_limit);
}

void File::fail_to_read() const {
  fail("{}: cannot read: {}", name_, system_message());
}

void File::fail_to_write() const {
  if (errno == EPIPE) fail<ClosedPipe>("{}: cannot write: {}", name_, system_message());
  fail("{}: cannot write: {}{}{}", name_, system_message(), remedy_.empty() ? "" : "; ", remedy_);
}

}  // namespace tfidf
