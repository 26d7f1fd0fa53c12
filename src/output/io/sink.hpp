#pragma once

#include <cstddef>
#include <exception>
#include <string_view>

#include "output/cells/number.hpp"
#include "output/io/channel.hpp"
#include "support/storage/pages.hpp"

namespace tfidf {

/// Thrown when a sink fills up while it is held. The caller drops the unfinished row, and formats
/// the remaining rows once the earlier batches have been written.
class SinkFull : public std::exception {};

/// A buffer of fixed size in front of a channel. Hot loops keep their own cursor:
///
///     char* out = sink.cursor();
///     for (...) out = write_something(sink.ready(out));
///     sink.set_cursor(out);
class Sink {
 public:
  /// How much may be written after each `ready`.
  static constexpr std::size_t stride = 8192;

  static constexpr std::size_t usual_capacity = std::size_t{128} << 10;

  explicit Sink(Channel& channel, std::size_t capacity = usual_capacity);

  char* cursor() const { return cursor_; }
  void set_cursor(char* out) { cursor_ = out; }

  /// Returns where to go on writing from `out`, after making room if need be.
  char* ready(char* out) {
    if (out > limit_) [[unlikely]] {
      return overflow(out);
    }
    return out;
  }

  void put(std::string_view bytes);
  void put(char byte) {
    cursor_ = ready(cursor_);
    *cursor_++ = byte;
  }
  void put_integer(std::uint64_t value) { cursor_ = write_integer(ready(cursor_), value); }

  /// Keeps all bytes back until `release`, because earlier batches must be written first. If the
  /// buffer fills up meanwhile, writing throws `SinkFull`.
  void hold() { held_ = true; }
  void mark() { mark_ = cursor_; }
  void return_to_mark() { cursor_ = mark_; }

  /// Does the work that can be done in parallel before the bytes are passed on, such as a checksum.
  void stage();

  /// Passes on what was staged.
  void release();

  void flush();

 private:
  char* overflow(char* out);

  Channel& channel_;
  Pages pages_;
  char* cursor_;
  char* mark_;
  char* limit_;
  Channel::Part staged_;
  bool held_ = false;
};

}  // namespace tfidf
