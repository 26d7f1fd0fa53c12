// Converts text in other encodings to UTF-8.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tfidf {

inline constexpr std::string_view utf8_name = "UTF-8";
inline constexpr std::string_view utf8_mark = "\xef\xbb\xbf";  ///< the byte-order mark

/// Returns the encoding named by the byte-order mark that `start` begins with, or UTF-8 if it has
/// none. Returns nothing if the bytes that are still to come could change the answer.
std::optional<std::string_view> sniff_encoding(std::string_view start, bool at_end);

/// Whether `encoding` is one of the names of UTF-8. Throws `UsageError` if ICU does not know it.
bool names_utf8(const std::string& encoding);

/// Gives "utf-16" and "utf-32" the byte order of the encoding that `sniff_encoding` found, or else
/// little-endian order, as Windows and Python do. Other names are returned as they are.
std::string resolve_byte_order(const std::string& encoding, std::string_view marked);

/// Converts a stream to UTF-8 block by block; a character may be split between blocks. Invalid
/// input becomes the byte 0xff, so the caller finds and reports it like any other invalid UTF-8.
class Transcoder {
 public:
  /// Throws `UsageError` if ICU does not know the encoding.
  explicit Transcoder(const std::string& encoding);
  ~Transcoder();

  /// Sets the next block of input, which must stay alive until `read` returns 0. An empty block
  /// ends the stream.
  void feed(std::string_view block);

  /// Writes converted text to `into` and returns its size, which is 0 once the block is used up.
  std::size_t read(std::span<char> into);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tfidf
