#pragma once

#include "text/unicode/char_table.hpp"

namespace tfidf {

/// This combining character turns the digit, `#` or `*` before it into an emoji.
inline constexpr char32_t keycap = 0x20E3;

inline bool is_presentation_selector(char32_t code) {
  return code == 0xFE0E || code == 0xFE0F;
}

/// Returns the end of the emoji that starts at `at`. An emoji is either a flag, or one or more
/// pictographs linked by zero-width joiners, each with its skin tone, tags and presentation
/// selectors.
const char* emoji_end(const char* at, const char* end, const CharTable& table);

}  // namespace tfidf
