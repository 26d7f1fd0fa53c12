#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "input/bytes/source.hpp"
#include "support/storage/buffer.hpp"

namespace tfidf {

/// A file that has been opened, and read only as far as to tell what it is.
struct OpenFile {
  std::string name;
  std::string start;                 ///< the bytes that have been read
  SourcePtr source;                  ///< the rest, or null if there is none
  std::shared_ptr<const File> file;  ///< set only if `source` reads the file unchanged
  bool is_utf8 = false;              ///< whatever --encoding says
};

/// A part of a regular file that has not been read yet.
struct FileRange {
  std::shared_ptr<const File> file;
  std::uint64_t offset = 0;
  std::size_t size = 0;
};

/// Holds the text that has been read from a file but not yet put into a batch. The text is already
/// decompressed and converted to UTF-8.
class InputBuffer {
 public:
  InputBuffer(const std::optional<std::string>& encoding, ByteCounter& counter)
      : named_encoding_(encoding), counter_(counter) {}

  void open(OpenFile file);

  /// Gives back the file that was just opened.
  OpenFile release() { return std::move(input_); }

  /// Looks at the file's first bytes, and sets up the decoding that they call for. Returns false
  /// if they have not arrived by the deadline.
  bool prepare(Deadline deadline);

  /// Reads until the buffer holds `size` bytes or the input stops. Returns false if the deadline
  /// comes first.
  bool fill(std::size_t size, Deadline deadline);

  /// The buffered text, which is padded.
  std::string_view bytes() const { return buffer_.view().substr(begin_); }
  const std::string& name() const { return input_.name; }
  const std::string& encoding() const { return encoding_; }
  bool has_utf8_mark() const { return has_utf8_mark_; }

  /// Whether no more bytes will come, because the file has ended or because of `error`.
  bool stopped() const { return !input_.source; }
  bool at_end() const { return stopped() && !error_; }
  const std::exception_ptr& error() const { return error_; }

  void drop(std::size_t size) { begin_ += size; }

  /// Moves the first `size` bytes to `into`, by swapping the buffers when that copies less.
  void move_to(Buffer<char>& into, std::size_t size);

  /// Skips whole records, up to `most` bytes of them, and returns their range so that another
  /// thread can read them. Only the last few KiB of those bytes are read here. `last_end` gets that
  /// tail, padded, and returns the offset where its last record ends, or 0. The result is empty if
  /// the file is not a plain regular file, if it is near its end, or if no record ends in the tail.
  std::optional<FileRange> skip_records(
      std::size_t most, const std::function<std::size_t(std::string_view)>& last_end);

  void treat_returns_as_line_ends();

 private:
  enum class Step { encoding, mark, done };

  /// Carries out the current step of `prepare`. Returns false if it needs more bytes.
  bool take_step();

  /// Empties the buffer, and returns a source of its bytes followed by the rest of the file.
  SourcePtr unread();

  const std::optional<std::string>& named_encoding_;
  ByteCounter& counter_;
  OpenFile input_;
  Step step_ = Step::done;
  std::string encoding_;
  bool has_utf8_mark_ = false;
  Buffer<char> buffer_;
  std::size_t begin_ = 0;
  std::exception_ptr error_;
  Buffer<char> tail_;  ///< for `skip_records`
};

}  // namespace tfidf
