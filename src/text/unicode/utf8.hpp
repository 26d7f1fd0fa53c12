// Helpers for reading characters from text that is known to be valid UTF-8.
#pragma once

#include <cstddef>
#include <string_view>

namespace tfidf::utf8 {

inline bool is_ascii(char byte) {
  return static_cast<unsigned char>(byte) < 0x80;
}
inline bool is_continuation(char byte) {
  return (byte & 0xC0) == 0x80;
}
inline bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

/// Sets the ASCII case bit, so that comparing the result with a lower-case letter ignores case.
inline char caseless(char byte) {
  return static_cast<char>(byte | 0x20);
}
inline bool is_letter(char byte) {
  return caseless(byte) >= 'a' && caseless(byte) <= 'z';
}
inline bool is_alphanumeric(char byte) {
  return is_digit(byte) || is_letter(byte);
}
inline bool is_hex_letter(char byte) {
  return caseless(byte) >= 'a' && caseless(byte) <= 'f';
}
inline bool is_hex(char byte) {
  return is_digit(byte) || is_hex_letter(byte);
}

/// The length in bytes of the character whose first byte is `lead`.
inline std::size_t length(char lead) {
  return (0x4322'1111'1111'1111U >> (static_cast<unsigned char>(lead) >> 4 << 2)) & 7;
}

/// Reads the character at `at`, and moves past it.
inline char32_t next(const char*& at) {
  const char32_t lead = static_cast<unsigned char>(*at++);
  if (lead < 0x80) return lead;
  const char32_t two = (lead & 0x1F) << 6 | (*at++ & 0x3F);
  if (lead < 0xE0) return two;
  const char32_t three = two << 6 | (*at++ & 0x3F);
  if (lead < 0xF0) return three;
  return (three & 0x7FFF) << 6 | (*at++ & 0x3F);
}

inline char32_t peek(const char* at) {
  return next(at);
}

/// The start of the character that holds the byte at `at`.
inline const char* start(const char* at) {
  while (is_continuation(*at)) --at;
  return at;
}

/// The character that ends at `at`.
inline char32_t before(const char* at) {
  return peek(start(at - 1));
}

inline std::string_view between(const char* begin, const char* end) {
  return {begin, static_cast<std::size_t>(end - begin)};
}

}  // namespace tfidf::utf8
