#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tfidf {

/// An open file, together with its name for use in messages. Every failure throws an `Error` that
/// gives the name and the cause. The functions that take an offset are thread-safe.
class File {
 public:
  /// Owns `descriptor`. `remedy` is added to the message when a write fails.
  File(int descriptor, std::string name, std::string remedy = {});
  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  /// Opens for reading; "-" is stdin. A directory is refused.
  static File open(const std::string& path);

  /// Creates an unnamed file in `directory`, so that nothing is left behind however the process
  /// ends.
  static File temporary(const std::string& directory);

  int descriptor() const { return descriptor_; }
  const std::string& name() const { return name_; }

  /// The size of a regular file; nothing for a pipe, terminal or device.
  std::optional<std::uint64_t> size() const;

  /// Waits for some bytes, and returns how many it read: 0 at the end.
  std::size_t read_some(std::span<char> into) const;

  /// Fills `into`, or fails if the file ends first.
  void read_at(std::uint64_t offset, std::span<char> into) const;

  /// Throws `ClosedPipe` if the file is a pipe whose reader has closed it.
  void write(std::string_view bytes) const;
  void write_at(std::uint64_t offset, std::string_view bytes) const;

  /// Enlarges a pipe's buffer, so that its reader and writer wait for each other less. It does
  /// nothing to other kinds of file.
  void enlarge_pipe() const;

  [[noreturn]] void fail_to_write() const;

 private:
  [[noreturn]] void fail_to_read() const;

  int descriptor_;
  std::string name_;
  std::string remedy_;
};

}  // namespace tfidf
