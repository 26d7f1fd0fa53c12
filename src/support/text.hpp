// Helpers for text that may not be valid UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace tfidf {

bool is_utf8(std::string_view text);

/// The code point at `at`, or a negative number for invalid bytes. It moves `at` past either.
std::int32_t next_code_point(std::string_view text, std::size_t& at);

/// The longest start of `text` that has at most `bytes` and ends with a whole character.
std::string_view utf8_prefix(std::string_view text, std::size_t bytes);

/// Makes text safe to print on a terminal. Control characters, direction overrides and invalid
/// bytes are written as escapes, such as `\n` or `\x1b`.
std::string printable(std::string_view text);

/// For a message: the printable start of `text`, with "..." if it has more than `bytes`.
std::string excerpt(std::string_view text, std::size_t bytes = 60);

}  // namespace tfidf
