#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tfidf {

/// Decodes the entity at the start of `text`, which is an ampersand, by the rules of HTML5. It
/// appends the UTF-8 to `into` and returns the size of the entity, or 0 if there is none.
std::size_t decode_html_entity(std::string_view text, std::string& into);

/// Every named entity of HTML5, as "NAME=HEX " or "NAME=HEX+HEX ". A name ends in its semicolon,
/// and the old ones that also work without it are listed both ways.
extern const std::string_view html_entity_list;

}  // namespace tfidf
