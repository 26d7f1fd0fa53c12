// The files of a run, opened in order.
#pragma once

#include <cstdint>
#include <deque>
#include <exception>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "input/bytes/input_buffer.hpp"
#include "input/reader.hpp"

namespace tfidf {

/// The name that messages use for input that has no path.
inline constexpr std::string_view unnamed_input = "input";

/// Throws `Error` if a path cannot be read, without opening any of them. Returns their total size
/// if all are regular files.
std::optional<std::uint64_t> check_paths(std::span<const std::string> paths, bool walk);

class FileQueue {
 public:
  struct Entry {
    std::uint32_t index = 0;  ///< of the given path that names or contains this file
    std::string path;
    OpenFile input;
    std::exception_ptr error;  ///< thrown when the reader reaches this file
  };

  /// With `walk`, a directory stands for the files under it.
  FileQueue(std::vector<std::string> paths, bool walk, const ReadLimits& limits,
            ByteCounter& counter);
  FileQueue(std::istream& stream, ByteCounter& counter);

  /// Opens the next file, and starts to decompress those that follow it.
  std::optional<Entry> next();

 private:
  /// Adds the next path to the queue, if there is one.
  bool extend();
  void open(Entry& entry) const;
  void start_if_compressed(Entry& entry) const;

  ByteCounter& counter_;
  std::vector<std::string> paths_;
  std::size_t paths_taken_ = 0;
  bool walk_ = false;
  std::vector<std::string> unvisited_;  ///< a stack of paths found by walking
  std::size_t at_once_ = 1;
  std::size_t ahead_bytes_ = 0;
  std::deque<Entry> queue_;
};

}  // namespace tfidf
