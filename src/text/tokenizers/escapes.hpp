#pragma once

#include <optional>
#include <string_view>

#include "text/tokenizers/markup.hpp"

namespace tfidf {

/// Matches a terminal's escape sequence, such as a colour code. Its ESC may be the byte itself, or
/// be spelled out as in `\x1b[31m`, `#033[31m` or `^[[31m`.
std::optional<MarkupMatch> match_terminal_escape(const char* at, const char* end);

/// Matches a character that a logger has escaped: `\n`, `\x22` or `\u00e9` as in C, or `#012` as
/// rsyslog does. A backslash in a Windows path or account name is not an escape.
std::optional<MarkupMatch> match_escaped_character(std::string_view text, const char* at);

}  // namespace tfidf
