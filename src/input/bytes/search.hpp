// Small searches and tests on bytes, shared by the formats.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace tfidf {

inline constexpr std::size_t not_found = std::string_view::npos;
inline constexpr std::string_view ascii_space = " \t\r\n";

/// The places of the `wanted` bytes in one block of text, found with one vector comparison each.
/// It uses the compiler's portable vectors, which can be inlined, and not Highway, which would
/// choose an instruction set on every call.
class BlockMatches {
 public:
  static constexpr std::size_t block_size = 16;

  BlockMatches() = default;

  template <class... Bytes>
  explicit BlockMatches(const char* text, Bytes... wanted) {
    using Block = char __attribute__((vector_size(block_size)));
    using Pairs = std::uint16_t __attribute__((vector_size(block_size)));
    using Nibbles = std::uint8_t __attribute__((vector_size(block_size / 2)));
    Block block;
    std::memcpy(&block, text, sizeof block);
    // A match is a byte of ones. Keeping the middle eight bits of each pair of bytes leaves four
    // bits for each byte, so the sixteen results fit in one integer.
    const auto pairs = reinterpret_cast<Pairs>(((block == wanted) | ...));
    bits_ = reinterpret_cast<std::uint64_t>(__builtin_convertvector(pairs >> 4, Nibbles));
  }

  bool empty() const { return bits_ == 0; }

  /// The offset of the first match in the block.
  std::size_t front() const {
    return static_cast<unsigned>(little_endian ? std::countr_zero(bits_)
                                               : std::countl_zero(bits_)) /
           4;
  }

  void pop_front() {
    bits_ &= 0x1111'1111'1111'1111;  // one bit for each match
    bits_ = little_endian ? bits_ & (bits_ - 1) : bits_ - std::bit_floor(bits_);
  }

 private:
  static constexpr bool little_endian = std::endian::native == std::endian::little;

  std::uint64_t bits_ = 0;
};

/// Returns the index of the first of the `wanted` bytes at or after `at`, or `text.size()` if there
/// is none. `text` must be padded. Unlike memchr this is inlined, which matters when matches are
/// close together.
template <class... Bytes>
inline std::size_t find_any(std::string_view text, std::size_t at, Bytes... wanted) {
  for (; at < text.size(); at += BlockMatches::block_size) {
    const BlockMatches matches(text.data() + at, wanted...);
    if (matches.empty()) continue;
    at += matches.front();
    break;
  }
  return at < text.size() ? at : text.size();
}

/// Removes the first line from `text`, and returns it without its LF or CRLF.
inline std::string_view take_line(std::string_view& text) {
  const std::size_t end = text.find('\n');
  std::string_view line = text.substr(0, end);
  text.remove_prefix(end == not_found ? text.size() : end + 1);
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

/// Returns the length of `text` up to and including its last LF, or 0 if it has none.
std::size_t whole_lines(std::string_view text);

std::size_t count_line_feeds(std::string_view text);

std::string_view trim_space(std::string_view text);

bool equal_ignoring_ascii_case(std::string_view left, std::string_view right);

bool is_white_space(std::string_view text);

/// Whether the text holds only Unicode white space. An invalid byte is not white space.
inline bool is_blank_text(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  if (!text.empty() && text[0] > ' ' && text[0] <= '~') return false;
  return is_white_space(text);
}

/// Overwrites each byte that is not valid UTF-8. Returns the index of the first, or `not_found`.
std::size_t replace_invalid(std::span<char> text, char filler);

}  // namespace tfidf
