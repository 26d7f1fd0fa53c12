#include "input/records/misread_utf16.hpp"

#include <fmt/format.h>

#include <cstddef>

#include "input/bytes/search.hpp"
#include "support/transcoder.hpp"

namespace tfidf {
namespace {

/// Latin text in UTF-16 has a NUL beside each letter. Returns the likely encoding, or "".
std::string_view sniff_unmarked_utf16(std::string_view text) {
  if (text.size() < 4 || text.substr(0, 4).find('\n') != not_found) return {};
  if (text[0] != 0 && text[1] == 0 && text[2] != 0 && text[3] == 0) return "utf-16le";
  if (text[0] == 0 && text[1] != 0 && text[2] == 0 && text[3] != 0) return "utf-16be";
  return {};
}

/// Whether the text has at least four characters, and all are ASCII with its two bytes swapped.
bool is_swapped_ascii(std::string_view text) {
  constexpr std::size_t size = 3;  // of U+0900 to U+7F00 in UTF-8
  if (text.size() < 4 * size) return false;
  for (; text.size() >= size; text.remove_prefix(size)) {
    const bool ends_in_zero_byte = (text[1] & 3) == 0 && text[2] == '\x80';
    if ((text[0] & 0xf8) != 0xe0 || !ends_in_zero_byte) return false;
  }
  return true;
}

/// In the wrong byte order a text has no line feeds: each becomes U+0A00, which is no character.
bool has_swapped_bytes(std::string_view text) {
  if (text.find('\n') != not_found) return false;
  return text.find("\xe0\xa8\x80") != not_found || is_swapped_ascii(text);
}

}  // namespace

std::string misread_utf16_warning(std::string_view text, std::string_view encoding, bool is_named) {
  if (encoding == utf8_name) {
    const std::string_view likely = is_named ? "" : sniff_unmarked_utf16(text);
    if (likely.empty()) return {};
    return fmt::format("every other byte is NUL; try --encoding {}", likely);
  }
  if (encoding.find("16") == not_found || !has_swapped_bytes(text)) return {};
  const bool is_big_endian = encoding.find_first_of("bB") != not_found;
  return fmt::format(
      "the text is garbled as {}, and seems to have the other byte order; try "
      "--encoding {}",
      encoding, is_big_endian ? "utf-16le" : "utf-16be");
}

}  // namespace tfidf
