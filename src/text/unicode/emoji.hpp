#pragma once

#include "text/unicode/char_table.hpp"

namespace tfidf {

/// Turns the digit, `#` or `*` before it into an emoji.
inline constexpr char32_t keycap = 0x20E3;

inline bool is_presentation_selector(char32_t code) {
  return code == 0xFE0E || code == 0xFE0F;
}

/// The end of the whole emoji whose first character is at `at`: a flag, or pictures with their
/// skin tones, tags and presentation selectors, held together by zero-width joiners.
const char* emoji_end(const char* at, const char* end, const CharTable& table);

}  // namespace tfidf
