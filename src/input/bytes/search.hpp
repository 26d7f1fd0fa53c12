// Small searches and tests on bytes, shared by the formats.
#pragma once

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

#include <bit>
#include <cstddef>
#include <span>
#include <string_view>

namespace tfidf {

inline constexpr std::size_t not_found = std::string_view::npos;
inline constexpr std::string_view ascii_space = " \t\r\n";

/// The index of the first of the `wanted` bytes at or after `at`, or else `text.size()`.
/// `text` is padded. Unlike memchr it is inlined, which matters when matches are close together.
template <class... Bytes>
inline std::size_t find_any(std::string_view text, std::size_t at, Bytes... wanted) {
#if defined(__SSE2__)
  for (; at < text.size(); at += sizeof(__m128i)) {
    const __m128i block = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text.data() + at));
    const unsigned hits = _mm_movemask_epi8((_mm_cmpeq_epi8(block, _mm_set1_epi8(wanted)) | ...));
    if (hits == 0) continue;
    at += std::countr_zero(hits);
    break;
  }
#else
  while (at < text.size() && ((text[at] != wanted) && ...)) ++at;
#endif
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

/// The length of all the lines that have their end.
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
