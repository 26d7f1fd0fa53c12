// Tests on the ASCII characters that give a log line its shape.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace tfidf::ascii {

constexpr bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}
constexpr bool is_upper(char byte) {
  return byte >= 'A' && byte <= 'Z';
}
constexpr bool is_lower(char byte) {
  return byte >= 'a' && byte <= 'z';
}
constexpr bool is_letter(char byte) {
  return is_upper(byte) || is_lower(byte);
}
constexpr bool is_blank(char byte) {
  return byte == ' ' || byte == '\t';
}
constexpr bool is_name_part(char byte) {
  return is_letter(byte) || is_digit(byte) || byte == '_' || byte == '.' || byte == '-';
}
constexpr char to_lower(char byte) {
  return is_upper(byte) ? static_cast<char>(byte + ('a' - 'A')) : byte;
}

constexpr bool is_one_of(char byte, std::string_view bytes) {
  return std::ranges::find(bytes, byte) != bytes.end();
}

/// The byte at an index, or a line feed outside the line.
constexpr char byte_at(std::string_view line, std::size_t index) {
  return index < line.size() ? line[index] : '\n';
}

/// The index of the first byte from `at` on that fails the test.
template <class Test>
constexpr std::size_t skip(std::string_view text, std::size_t at, Test test) {
  while (at < text.size() && test(text[at])) ++at;
  return at;
}

/// Removes the terminal's control sequences, such as colour codes, from the front of the text.
constexpr std::string_view skip_colours(std::string_view text) {
  while (text.starts_with("\x1b[")) {
    const std::size_t last = skip(text, 2, [](char byte) { return byte >= '0' && byte <= '?'; });
    if (!is_letter(byte_at(text, last))) break;
    text.remove_prefix(last + 1);
  }
  return text;
}

/// Copies the text without any of its control sequences. `into` has room for the whole text.
constexpr std::string_view without_colours(std::string_view text, char* into) {
  std::size_t size = 0;
  for (; !(text = skip_colours(text)).empty(); text.remove_prefix(1)) into[size++] = text[0];
  return {into, size};
}

}  // namespace tfidf::ascii
