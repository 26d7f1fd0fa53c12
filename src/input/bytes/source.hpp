// Streams of bytes. Each kind of decoding is a source that wraps another.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "support/storage/file.hpp"

namespace tfidf {

using Deadline = std::chrono::steady_clock::time_point;
using ByteCounter = std::atomic<std::uint64_t>;

/// The time at which a wait for input that starts now should give up.
inline Deadline next_deadline() {
  return std::chrono::steady_clock::now() + std::chrono::milliseconds(20);
}

inline bool has_passed(Deadline deadline) {
  return std::chrono::steady_clock::now() >= deadline;
}

class Source {
 public:
  virtual ~Source() = default;

  /// Returns the number of bytes read, which is 0 at the end of the stream. Returns nothing if no
  /// bytes arrived before the deadline. Errors name the file.
  virtual std::optional<std::size_t> read(std::span<char> into, Deadline deadline) = 0;
};

using SourcePtr = std::unique_ptr<Source>;

/// As `File::open`, but it does not wait for the writer of a FIFO.
std::shared_ptr<const File> open_input(const std::string& path);

/// A file that has grown is still the same file if this much of its start is unchanged.
inline constexpr std::size_t identifying_bytes = 4096;

/// Fails at the end of a regular file that was truncated meanwhile, even if it has grown again.
SourcePtr file_source(std::shared_ptr<const File> file, ByteCounter& counter);

/// Appends to a file until the deadline. Returns whether the source has ended.
bool copy_some(Source& source, const File& to, Deadline deadline);

/// This source ignores deadlines, because a `std::istream` cannot be polled.
SourcePtr stream_source(std::istream& stream, std::string name, ByteCounter& counter);

/// Yields `start` and then all of `rest`. `rest` may be null.
SourcePtr prefixed_source(std::string_view start, SourcePtr rest);

/// Converts from `encoding` to UTF-8. Invalid input becomes invalid UTF-8, as in `Transcoder`.
SourcePtr transcoding_source(SourcePtr source, const std::string& encoding);

/// Turns CR and CRLF into LF.
SourcePtr line_feed_source(SourcePtr source);

}  // namespace tfidf
