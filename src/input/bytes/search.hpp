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

/// Returns the index of the first of the `wanted` bytes at or after `at`, or `text.size()` if there
/// is none. `text` must be padded. Unlike memchr this is inlined, which matters when matches are
/// close together. For the same reason it uses the compiler's portable vectors and not Highway,
/// which would choose an instruction set on every call.
template <class... Bytes>
inline std::size_t find_any(std::string_view text, std::size_t at, Bytes... wanted) {
  using Block = char __attribute__((vector_size(16)));
  using Pairs = std::uint16_t __attribute__((vector_size(16)));
  using Nibbles = std::uint8_t __attribute__((vector_size(8)));
  constexpr bool little_endian = std::endian::native == std::endian::little;
  for (; at < text.size(); at += sizeof(Block)) {
    Block block;
    std::memcpy(&block, text.data() + at, sizeof block);
    // A match is a byte of ones. Keeping the middle eight bits of each pair of bytes leaves four
    // bits for each byte, so the sixteen results fit in one integer.
    const auto pairs = reinterpret_cast<Pairs>(((block == wanted) | ...));
    const auto hits = reinterpret_cast<std::uint64_t>(__builtin_convertvector(pairs >> 4, Nibbles));
    if (hits == 0) continue;
    at +=
        static_cast<unsigned>(little_endian ? std::countr_zero(hits) : std::countl_zero(hits)) / 4;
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
