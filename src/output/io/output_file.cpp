#include "output/io/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

#include "output/io/compressor.hpp"
#include "output/io/file_access.hpp"
#include "support/error.hpp"
#include "support/size.hpp"
#include "support/storage/file.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

using Path = std::filesystem::path;

/// The open descriptor that `path` names, such as 1 for /dev/stdout. Such a path is written through
/// its descriptor. Opening it again would lose the offset and the append mode, and replacing the
/// file would cut off any other process that writes there.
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

}  // namespace

std::string end_of_links(const std::string& path) {
  Path end = path;
  constexpr int most_links = 40;
  for (int links = 0; links < most_links && !descriptor_named(end.native()); ++links) {
    std::error_code not_a_link;
    const Path next = std::filesystem::read_symlink(end, not_a_link);
    if (not_a_link) break;
    end = (end.has_parent_path() ? end.parent_path() : ".") / next;
  }
  return end;
}

/// A temporary name for the new file, in the target's directory. The destructor removes the file
/// unless it has been renamed.
class InterimName {
 public:
  InterimName() = default;
  InterimName(const InterimName&) = delete;
  InterimName& operator=(const InterimName&) = delete;
  ~InterimName() { remove(); }

  void remove() {
    if (!path_.empty()) unlink(path_.c_str());
    path_.clear();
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

  /// Exchanges the two files, so that the temporary name then holds the target's old file.
  bool swap_with(const Path& target) const {
    return renameat2(AT_FDCWD, path_.c_str(), AT_FDCWD, target.c_str(), RENAME_EXCHANGE) == 0;
  }

  /// Returns the name, which is then no longer removed.
  Path keep() { return std::exchange(path_, {}); }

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

    // A rename would replace even a read-only file, so its permissions are checked here.
    if ((old.st_mode & 0222) == 0) refuse(EACCES);
    checked(faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS));
    const int descriptor = open_replacement(path, 0600);
    copy_access(path.c_str(), old, descriptor);
    return descriptor;
  }

  int open_replacement(const Path& path, mode_t mode) {
    target = std::filesystem::absolute(path);
    if (access("/proc/self/fd", X_OK) == 0) {  // needed to give the file its name
      const Path directory = target.parent_path();
      const int descriptor = open(directory.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
      if (descriptor >= 0 || (errno != EOPNOTSUPP && errno != EISDIR)) return checked(descriptor);
    }
    return checked(interim.claim(target, [&](const char* free_name) {
      return open(free_name, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
    }));
  }

  /// Does all that can fail before the target is touched.
  void prepare() {
    if (compressor) compressor->flush();
    if (target.empty()) return;
    checked(close(checked(dup(file.descriptor()))));  // NFS reports a full disk only on a close
    if (interim.is_claimed()) return;
    const std::string unnamed = fmt::format("/proc/self/fd/{}", file.descriptor());
    checked(interim.claim(target, [&](const char* free_name) {
      return linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, free_name, AT_SYMLINK_FOLLOW);
    }));
  }

  /// False if the target cannot be renamed over, as a mount point or another user's file in a
  /// sticky directory cannot.
  bool rename_into_place(bool undoably) {
    struct stat old {};
    const bool exists = lstat(target.c_str(), &old) == 0;
    if (undoably && exists && S_ISREG(old.st_mode) && interim.swap_with(target)) {
      undo_by = Undo::renaming;
    } else if (interim.rename_to(target)) {
      undo_by = exists ? Undo::nothing : Undo::removing;
    } else if (errno == EBUSY || errno == EXDEV || errno == EPERM) {
      return false;
    } else {
      refuse(errno);
    }
    return true;
  }

  void copy_into_place() {
    try {
      const File old(checked(open(target.c_str(), O_WRONLY | O_CLOEXEC)), name);
      const std::uint64_t size = file.size().value_or(0);
      // A full disk should show before the old contents are gone.
      if (fallocate(old.descriptor(), FALLOC_FL_KEEP_SIZE, 0, static_cast<off_t>(size)) != 0 &&
          errno == ENOSPC) {
        old.fail_to_write();
      }
      std::vector<char> piece(256 * kibibyte);
      for (std::uint64_t offset = 0; offset < size; offset += piece.size()) {
        piece.resize(std::min<std::uint64_t>(piece.size(), size - offset));
        file.read_at(offset, piece);
        old.write({piece.data(), piece.size()});
      }
      checked(ftruncate(old.descriptor(), static_cast<off_t>(size)));
      checked(close(checked(dup(old.descriptor()))));
    } catch (const Error& error) {
      fail("{}; the finished result is in {}", error.what(), printable(interim.keep().string()));
    }
  }

  void undo() {
    if (undo_by == Undo::removing) unlink(target.c_str());
    if (undo_by == Undo::renaming && !interim.rename_to(target)) interim.keep();
  }

  void write(std::string_view bytes) const {
    if (before_write) before_write();
    file.write(bytes);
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
  std::unique_ptr<Compressor> compressor;
  bool is_live = false;
  enum class Undo { nothing, removing, renaming } undo_by = Undo::nothing;
};

OutputFile::OutputFile(const std::string& path, std::string_view option)
    : state_(std::make_unique<State>(path, option)) {
  state_->file.enlarge_pipe();
}

OutputFile::OutputFile(OutputFile&&) noexcept = default;
OutputFile::~OutputFile() = default;

OutputFile open_compressed_by_name(const std::string& path, std::string_view option) {
  OutputFile file(path, option);
  if (const auto codec = codec_of_extension(path)) file.compress(*codec, 1);
  return file;
}

bool OutputFile::is_terminal() const {
  return isatty(state_->file.descriptor()) != 0;
}

bool OutputFile::is_stream() const {
  struct stat status {};
  fstat(state_->file.descriptor(), &status);
  return S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode) || is_terminal();
}

std::optional<std::uint64_t> OutputFile::size_in_place() const {
  return state_->target.empty() ? state_->file.size() : std::nullopt;
}

bool OutputFile::is_same_file(const std::string& input) const {
  struct stat ours {};
  struct stat theirs {};
  return fstat(state_->file.descriptor(), &ours) == 0 &&
         (input == "-" ? fstat(STDIN_FILENO, &theirs) : stat(input.c_str(), &theirs)) == 0 &&
         ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino;
}

void OutputFile::compress(OutputCodec codec, std::size_t blocks_at_once) {
  state_->compressor = std::make_unique<Compressor>(
      codec, blocks_at_once, [&state = *state_](std::string_view bytes) { state.write(bytes); });
}

void OutputFile::before_write(std::function<void()> listener) {
  state_->before_write = std::move(listener);
}

void OutputFile::write(std::string_view bytes) {
  if (bytes.empty()) return;
  if (!state_->compressor) return state_->write(bytes);
  state_->compressor->write(bytes);
  if (state_->is_live) state_->compressor->flush();
}

void OutputFile::make_live() {
  State& state = *state_;
  state.is_live = true;
  state.prepare();
  if (state.target.empty()) return;
  if (!state.rename_into_place(false)) {
    state.copy_into_place();
    const int descriptor = open(state.target.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    state.file = File(state.checked(descriptor), state.name, state.remedy);
  }
  state.interim.remove();
  state.target.clear();
}

void OutputFile::commit() {
  OutputFile* const self = this;
  commit_all({&self, 1});
}

void OutputFile::commit_all(std::span<OutputFile* const> files) {
  std::vector<State*> waiting;
  for (const OutputFile* file : files) {
    file->state_->prepare();
    file->state_->compressor = nullptr;
    if (!file->state_->target.empty()) waiting.push_back(file->state_.get());
  }
  try {
    // A copy cannot be undone, so copies come last.
    std::vector<State*> to_copy;
    for (State* state : waiting) {
      const bool is_last_step = state == waiting.back() && to_copy.empty();
      if (!state->rename_into_place(!is_last_step)) to_copy.push_back(state);
    }
    for (State* state : to_copy) state->copy_into_place();
  } catch (...) {
    for (State* state : waiting) state->undo();
    throw;
  }
  for (State* state : waiting) {
    state->interim.remove();
    state->target.clear();
  }
}

}  // namespace tfidf
