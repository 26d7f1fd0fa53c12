#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "input/bytes/source.hpp"
#include "support/storage/buffer.hpp"

namespace tfidf {

/// A file that has been opened, of which nothing has been taken.
struct OpenFile {
  std::string name;
  SourcePtr source;
  std::shared_ptr<const File> file;  ///< set if `source` does nothing but read it
  bool decompressed = false;
  std::size_t ahead_bytes = 0;  ///< for decompressing; 0 if that cannot have a thread
};

/// A part of a regular file that has not been read yet.
struct Extent {
  std::shared_ptr<const File> file;
  std::uint64_t offset = 0;
  std::size_t size = 0;
};

/// The text of a file, from the first byte not yet given out to the last that has arrived.
class Window {
 public:
  Window(const std::optional<std::string>& encoding, ByteCounter& counter)
      : named_encoding_(encoding), counter_(counter) {}

  void open(OpenFile file);

  /// Puts decompression and decoding in place as the first bytes demand. False if they are late.
  bool prepare(Deadline deadline);

  /// Reads until it holds `size` bytes or has stopped. False if the deadline comes first.
  bool fill(std::size_t size, Deadline deadline);

  /// Padded.
  std::string_view bytes() const { return buffer_.view().substr(begin_); }
  const std::string& name() const { return input_.name; }
  const std::string& encoding() const { return encoding_; }

  /// Whether no more bytes will come, because the file has ended or because of `error`.
  bool stopped() const { return !input_.source; }
  bool at_end() const { return stopped() && !error_; }
  const std::exception_ptr& error() const { return error_; }

  void drop(std::size_t size) { begin_ += size; }
  void move_to(Buffer<char>& into, std::size_t size);

  /// Passes over `most` bytes or a little less, up to a line end, without reading them. Nothing if
  /// the file does not allow that here.
  std::optional<Extent> skip_lines(std::size_t most);

  void treat_returns_as_line_ends();

 private:
  enum class Step { compression, encoding, mark, done };

  /// False if it needs more bytes.
  bool take_step();

  /// The bytes held and all that follow, as a source for another to wrap.
  SourcePtr unread();

  const std::optional<std::string>& named_encoding_;
  ByteCounter& counter_;
  OpenFile input_;
  Step step_ = Step::done;
  std::string encoding_;
  Buffer<char> buffer_;
  std::size_t begin_ = 0;
  std::exception_ptr error_;
};

}  // namespace tfidf
