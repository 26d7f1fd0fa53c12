#include "input/cleaning/html_entities.hpp"

#include <unicode/unistr.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <unordered_map>

namespace tfidf {
namespace {

using EntityTable = std::unordered_map<std::string_view, std::string>;

void append_entity_character(std::uint32_t code, std::string& into) {
  icu::UnicodeString(static_cast<UChar32>(code)).toUTF8String(into);
}

EntityTable read_entity_list() {
  EntityTable table;
  for (std::string_view rest = html_entity_list; !rest.empty();) {
    const std::size_t equals = rest.find('=');
    std::string& characters = table[rest.substr(0, equals)];
    const char* at = rest.data() + equals;
    while (*at != ' ') {
      std::uint32_t code = 0;
      at = std::from_chars(at + 1, rest.data() + rest.size(), code, 16).ptr;
      append_entity_character(code, characters);
    }
    rest.remove_prefix(at + 1 - rest.data());
  }
  return table;
}

std::size_t decode_named_entity(std::string_view text, std::string& into) {
  constexpr std::size_t longest_name = 32;
  constexpr std::size_t longest_without_semicolon = 6;
  static const EntityTable table = read_entity_list();
  std::string_view name = text.substr(1, longest_name);
  const std::size_t semicolon = name.find(';');
  auto found = table.end();
  if (semicolon != std::string_view::npos) found = table.find(name.substr(0, semicolon + 1));
  name = name.substr(0, longest_without_semicolon);
  for (; found == table.end() && name.size() > 1; name.remove_suffix(1)) found = table.find(name);
  if (found == table.end()) return 0;
  into += found->second;
  return found->first.size() + 1;
}

std::size_t decode_numbered_entity(std::string_view text, std::string& into) {
  // The numbers from 128 to 159 mean what they do in Windows-1252.
  constexpr std::u32string_view windows = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
  static_assert(windows.size() == 32);
  const bool hex = text.starts_with("&#x") || text.starts_with("&#X");
  const char* digits = text.data() + (hex ? 3 : 2);
  std::uint32_t code = 0;  // and it stays 0 if the number is too large
  const char* end = std::from_chars(digits, text.data() + text.size(), code, hex ? 16 : 10).ptr;
  if (end == digits) return 0;
  if (code >= 0x80 && code < 0xa0) code = windows[code - 0x80];
  const bool is_character = code != 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  append_entity_character(is_character ? code : 0xfffd, into);
  const std::size_t size = end - text.data();
  return text.substr(size).starts_with(';') ? size + 1 : size;
}

}  // namespace

std::size_t decode_html_entity(std::string_view text, std::string& into) {
  return text.starts_with("&#") ? decode_numbered_entity(text, into)
                                : decode_named_entity(text, into);
}

}  // namespace tfidf
