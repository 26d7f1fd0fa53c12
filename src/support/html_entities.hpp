#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace tfidf {

struct HtmlEntity {
  std::size_t size = 0;                  ///< of its spelling, in bytes
  std::array<char32_t, 2> characters{};  ///< the second is 0 for all but a few
};

/// Decodes the entity at the start of `text`, which is an ampersand, by the rules of HTML5. Those
/// let a number, and some old names, go without their semicolon.
std::optional<HtmlEntity> decode_html_entity(std::string_view text);

/// Every named entity of HTML5, as "NAME=HEX " or "NAME=HEX+HEX ". A name ends in its semicolon,
/// and the old ones that also work without it are listed both ways.
extern const std::string_view html_entity_list;

}  // namespace tfidf
