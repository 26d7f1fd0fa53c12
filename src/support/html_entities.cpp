#include "support/html_entities.hpp"

#include <charconv>
#include <cstdint>
#include <unordered_map>

namespace tfidf {
namespace {

using EntityTable = std::unordered_map<std::string_view, std::array<char32_t, 2>>;

EntityTable read_entity_list() {
  EntityTable table;
  for (std::string_view rest = html_entity_list; !rest.empty();) {
    const std::size_t equals = rest.find('=');
    auto& characters = table[rest.substr(0, equals)];
    const char* at = rest.data() + equals;
    for (std::size_t index = 0; *at != ' '; ++index) {
      std::uint32_t code = 0;
      at = std::from_chars(at + 1, rest.data() + rest.size(), code, 16).ptr;
      characters.at(index) = code;
    }
    rest.remove_prefix(at + 1 - rest.data());
  }
  return table;
}

std::optional<HtmlEntity> decode_named_entity(std::string_view text) {
  constexpr std::size_t longest_name = 32;
  constexpr std::size_t longest_without_semicolon = 6;
  static const EntityTable table = read_entity_list();
  std::string_view name = text.substr(1, longest_name);
  const std::size_t semicolon = name.find(';');
  auto found = table.end();
  if (semicolon != std::string_view::npos) found = table.find(name.substr(0, semicolon + 1));
  name = name.substr(0, longest_without_semicolon);
  for (; found == table.end() && name.size() > 1; name.remove_suffix(1)) found = table.find(name);
  if (found == table.end()) return std::nullopt;
  return HtmlEntity{found->first.size() + 1, found->second};
}

std::optional<HtmlEntity> decode_numbered_entity(std::string_view text) {
  // The numbers from 128 to 159 mean what they do in Windows-1252.
  constexpr std::u32string_view windows = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
  static_assert(windows.size() == 32);
  const bool hex = text.starts_with("&#x") || text.starts_with("&#X");
  const char* digits = text.data() + (hex ? 3 : 2);
  std::uint32_t code = 0;  // and it stays 0 if the number is too large
  const char* end = std::from_chars(digits, text.data() + text.size(), code, hex ? 16 : 10).ptr;
  if (end == digits) return std::nullopt;
  if (code >= 0x80 && code < 0xa0) code = windows[code - 0x80];
  const bool is_character = code != 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  const std::size_t size = end - text.data();
  return HtmlEntity{text.substr(size).starts_with(';') ? size + 1 : size,
                    {is_character ? static_cast<char32_t>(code) : U'\ufffd'}};
}

}  // namespace

std::optional<HtmlEntity> decode_html_entity(std::string_view text) {
  return text.starts_with("&#") ? decode_numbered_entity(text) : decode_named_entity(text);
}

}  // namespace tfidf
