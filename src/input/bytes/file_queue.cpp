#include "input/bytes/file_queue.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "input/bytes/decompress.hpp"
#include "input/bytes/read_ahead.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

/// Appends the files and directories in `directory` in reverse order of name, so that popping them
/// gives them sorted. Links to directories are left out because they can form a cycle. Devices and
/// pipes are left out too.
void push_children(const std::string& directory, std::vector<std::string>& paths) {
  const auto first = static_cast<std::ptrdiff_t>(paths.size());
  std::error_code error;
  for (std::filesystem::directory_iterator child(directory, error), end; !error && child != end;
       child.increment(error)) {
    std::error_code dangling;
    if (child->is_regular_file(dangling) ||
        (child->is_directory(dangling) && !child->is_symlink(dangling))) {
      paths.push_back(child->path());
    }
  }
  if (error) fail("{}: {}", directory, error.message());
  std::sort(paths.begin() + first, paths.end(), std::greater<>());
}

bool has_file_type(const std::string& path, mode_t type) {
  struct stat status {};
  return path != "-" && stat(path.c_str(), &status) == 0 && (status.st_mode & S_IFMT) == type;
}

}  // namespace

std::optional<std::uint64_t> check_paths(std::span<const std::string> paths, bool walk) {
  std::uint64_t total = 0;
  bool known = true;
  for (const std::string& path : paths) {
    const bool is_stdin = path == "-";
    const char* name = is_stdin ? "stdin" : path.c_str();
    struct stat status {};
    if (is_stdin ? fstat(STDIN_FILENO, &status) != 0
                 : stat(name, &status) != 0 || eaccess(name, R_OK) != 0) {
      fail("{}: {}", name, system_message());
    }
    if (S_ISDIR(status.st_mode) && (!walk || is_stdin)) {
      fail("{}: {}; use -f files to read each file in it as a document", name,
           system_message(EISDIR));
    }
    known = known && S_ISREG(status.st_mode);
    const off_t start = is_stdin && known ? lseek(STDIN_FILENO, 0, SEEK_CUR) : 0;
    total += std::max<off_t>(status.st_size - start, 0);
  }
  return known ? std::optional(total) : std::nullopt;
}

FileQueue::FileQueue(std::vector<std::string> paths, bool walk, const ReadLimits& limits,
                     ByteCounter& counter)
    : counter_(counter), paths_(std::move(paths)), walk_(walk) {
  // Each open file needs a descriptor and buffers besides its share of the read-ahead memory.
  const std::size_t affordable = std::clamp<std::size_t>(limits.ahead_bytes / mebibyte, 1, 32);
  at_once_ = walk ? 1 : std::clamp<std::size_t>(limits.threads, 1, affordable);
  at_once_ = std::min(at_once_, paths_.size());
  // A single file is consumed as fast as it is decompressed, so a buffer larger than the
  // processor's cache would not help it.
  ahead_bytes_ = at_once_ > 1 ? limits.ahead_bytes / at_once_ - 256 * kibibyte
                              : std::clamp<std::size_t>(limits.ahead_bytes, 1, 4 * mebibyte);
}

FileQueue::FileQueue(std::istream& stream, ByteCounter& counter) : counter_(counter) {
  const std::string name(unnamed_input);
  queue_.push_back({0, name, {name, stream_source(stream, name, counter)}});
}

std::optional<FileQueue::Entry> FileQueue::next() {
  if (queue_.empty() && !extend()) return std::nullopt;
  Entry entry = std::move(queue_.front());
  queue_.pop_front();
  if (entry.error) std::rethrow_exception(entry.error);
  if (!entry.input.source) open(entry);
  while (queue_.size() + 1 < at_once_ && extend()) start_if_compressed(queue_.back());
  return entry;
}

bool FileQueue::extend() {
  while (!unvisited_.empty() || paths_taken_ < paths_.size()) {
    if (unvisited_.empty()) unvisited_.push_back(paths_[paths_taken_++]);
    std::string path = std::move(unvisited_.back());
    unvisited_.pop_back();
    if (walk_ && has_file_type(path, S_IFDIR)) {
      push_children(path, unvisited_);
    } else {
      queue_.push_back({static_cast<std::uint32_t>(paths_taken_ - 1), std::move(path)});
      return true;
    }
  }
  return false;
}

void FileQueue::open(Entry& entry) const {
  const auto file = open_input(entry.path);
  entry.input = {file->name(), file_source(file, counter_), file, false, ahead_bytes_};
}

void FileQueue::start_if_compressed(Entry& entry) const {
  if (!has_file_type(entry.path, S_IFREG)) return;
  try {
    open(entry);
    OpenFile& input = entry.input;
    std::array<char, 16> start{};
    if (pread(input.file->descriptor(), start.data(), start.size(), 0) != std::ssize(start)) return;
    const auto compression = sniff_compression({start.data(), start.size()});
    if (!compression || compression == Compression::none) return;
    input.source = read_ahead_source(
        decompressing_source(std::move(input.source), *compression, input.name), ahead_bytes_);
    input.file.reset();
    input.decompressed = true;
  } catch (const Error&) {
    entry.error = std::current_exception();
  }
}

}  // namespace tfidf
