// What stands in a text without being part of its words.
#pragma once

#include <optional>
#include <string_view>

namespace tfidf {

enum class Markup {
  none,
  tweets,  ///< links and HTML entities; and emoji are not folded
  logs,    ///< ANSI escapes
};

struct MarkupMatch {
  const char* begin;
  const char* end;
  char32_t character;  ///< what it stands for; 0 for nothing
};

/// The bytes at which `match_markup` can find something.
std::string_view markup_bytes(Markup markup);

/// The markup, if any, that the byte of `text` at `at` belongs to. That is one of `markup_bytes`.
std::optional<MarkupMatch> match_markup(std::string_view text, const char* at);

}  // namespace tfidf
