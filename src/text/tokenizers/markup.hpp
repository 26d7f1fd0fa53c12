// Finds markup, which is in a text but is not part of its words: links, HTML entities and
// escapes.
#pragma once

#include <optional>
#include <string_view>

namespace tfidf {

enum class Markup {
  none,
  words,                ///< ANSI escapes
  words_without_links,  ///< those, and links that start with `http://`, `https://` or `www.`
  tweets,               ///< ANSI escapes, links and HTML entities; this also leaves emoji unfolded
  logs,                 ///< ANSI escapes, and those of C and rsyslog
};

struct MarkupMatch {
  const char* begin;
  const char* end;
  char32_t character;             ///< the character that replaces the markup, or 0 to remove it
  char32_t second_character = 0;  ///< a few HTML entities stand for two
  std::string_view word;          ///< ASCII that stays, with `character` on both sides
};

/// The bytes at which `match_markup` can find something.
std::string_view markup_bytes(Markup markup);

/// Returns the markup, if any, that contains the byte at `at`. That byte must be one of
/// `markup_bytes`.
std::optional<MarkupMatch> match_markup(std::string_view text, const char* at, Markup markup);

}  // namespace tfidf
