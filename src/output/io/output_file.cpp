#include "output/io/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <charconv>
#include <filesystem>
#include <optional>
#include <utility>

#include "support/error.hpp"
#include "support/storage/file.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

using Path = std::filesystem::path;

/// The descriptor of ours that `path` stands for. Opening it anew would lose its offset and its
/// append mode, and replacing it would cut off whoever else writes there.
std::optional<int> descriptor_named(std::string_view path) {
  if (path == "-" || path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  for (const std::string_view directory : {"/dev/fd/", "/proc/self/fd/"}) {
    if (!path.starts_with(directory)) continue;
    const char* const last = path.data() + path.size();
    int descriptor = 0;
    const auto [end, error] = std::from_chars(path.data() + directory.size(), last, descriptor);
    if (error == std::errc{} && end == last) return descriptor;
  }
  return std::nullopt;
}

/// Where a chain of symbolic links ends, whether or not anything is there.
Path end_of_links(Path path) {
  constexpr int most_links = 40;
  for (int links = 0; links < most_links && !descriptor_named(path.native()); ++links) {
    std::error_code not_a_link;
    const Path next = std::filesystem::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = (path.has_parent_path() ? path.parent_path() : ".") / next;
  }
  return path;
}

}  // namespace

/// A name beside the target for the new file. It is removed unless it was renamed.
class InterimName {
 public:
  InterimName() = default;
  InterimName(const InterimName&) = delete;
  InterimName& operator=(const InterimName&) = delete;
  ~InterimName() {
    if (!path_.empty()) unlink(path_.c_str());
  }

  /// Calls `create` with names until one is free, and returns its result: negative on failure.
  template <class Create>
  int claim(const Path& target, Create create) {
    for (unsigned attempt = 0;; ++attempt) {
      Path path = target.parent_path() / fmt::format(".tfidf-{}-{}", getpid(), attempt);
      const int result = create(path.c_str());
      if (result >= 0) path_ = std::move(path);
      if (result >= 0 || errno != EEXIST) return result;
    }
  }

  bool is_claimed() const { return !path_.empty(); }

  bool rename_to(const Path& target) {
    if (std::rename(path_.c_str(), target.c_str()) != 0) return false;
    path_.clear();
    return true;
  }

 private:
  Path path_;
};

struct OutputFile::State {
  State(const std::string& path, std::string_view option)
      : name(path == "-" ? "stdout" : printable(path)),
        remedy(path == "-" ? "" : fmt::format("choose another path with {}", option)),
        file(open_descriptor(end_of_links(path)), name, remedy) {}

  int open_descriptor(const Path& path) {
    if (const auto descriptor = descriptor_named(path.native())) {
      if ((checked(fcntl(*descriptor, F_GETFL)) & O_ACCMODE) == O_RDONLY) refuse(EBADF);
      return checked(fcntl(*descriptor, F_DUPFD_CLOEXEC, 3));
    }
    struct stat old {};
    if (stat(path.c_str(), &old) != 0) {
      if (errno != ENOENT || !path.has_filename()) refuse(errno);
      return open_replacement(path, 0666);
    }
    if (!S_ISREG(old.st_mode)) return checked(open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));

    // Renaming needs no right to the old file, so its protection is honoured here.
    if ((old.st_mode & 0222) == 0) refuse(EACCES);
    checked(faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS));
    const int descriptor = open_replacement(path, 0600);
    // As far as we are allowed to. A group that cannot be kept does not hand its rights to ours.
    const bool group_kept = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                            fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) == 0;
    fchmod(descriptor, old.st_mode & (group_kept ? 0777 : 0707));
    return descriptor;
  }

  int open_replacement(const Path& path, mode_t mode) {
    target = std::filesystem::absolute(path);
    if (access("/proc/self/fd", X_OK) == 0) {  // needed to give the file its name
      const Path directory = target.parent_path();
      const int descriptor = open(directory.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
      if (descriptor >= 0 || (errno != EOPNOTSUPP && errno != EISDIR)) return checked(descriptor);
    }
    return checked(interim.claim(target, [&](const char* free_name) {
      return open(free_name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
    }));
  }

  void replace_target() {
    checked(close(checked(dup(file.descriptor()))));  // NFS reports a full disk only on a close
    if (!interim.is_claimed()) {
      const std::string unnamed = fmt::format("/proc/self/fd/{}", file.descriptor());
      const auto link_as = [&](const char* free_name) {
        return linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, free_name, AT_SYMLINK_FOLLOW);
      };
      if (link_as(target.c_str()) == 0) return;
      checked(interim.claim(target, link_as));
    }
    if (!interim.rename_to(target)) refuse(errno);
  }

  int checked(int result) const {
    if (result < 0) refuse(errno);
    return result;
  }

  [[noreturn]] void refuse(int cause) const {
    fail("{}: cannot write: {}{}{}", name, system_message(cause), remedy.empty() ? "" : "; ",
         remedy);
  }

  std::string name;
  std::string remedy;
  Path target;  ///< empty unless a file waits to be put there
  InterimName interim;
  File file;
  std::function<void()> before_write;
};

OutputFile::OutputFile(const std::string& path, std::string_view option)
    : state_(std::make_unique<State>(path, option)) {
  state_->file.enlarge_pipe();
}

OutputFile::~OutputFile() = default;

bool OutputFile::is_terminal() const {
  return isatty(state_->file.descriptor()) != 0;
}

bool OutputFile::is_stream() const {
  struct stat status {};
  fstat(state_->file.descriptor(), &status);
  return S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode) || is_terminal();
}

void OutputFile::before_write(std::function<void()> listener) {
  state_->before_write = std::move(listener);
}

void OutputFile::write(std::string_view bytes) {
  if (bytes.empty()) return;
  if (state_->before_write) state_->before_write();
  state_->file.write(bytes);
}

void OutputFile::commit() {
  if (state_->target.empty()) return;
  state_->replace_target();
  state_->target.clear();
}

}  // namespace tfidf
