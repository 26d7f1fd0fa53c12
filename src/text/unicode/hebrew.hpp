// Hebrew writes punctuation inside some words.
#pragma once

#include <string_view>

#include "text/unicode/utf8.hpp"

namespace tfidf::hebrew {

inline constexpr char32_t maqaf = 0x05BE;      ///< the hyphen
inline constexpr char32_t gershayim = 0x05F4;  ///< marks an abbreviation

inline bool is_letter_at(std::string_view text, const char* at) {
  return at < text.data() + text.size() && utf8::peek(at) >= 0x05D0 && utf8::peek(at) <= 0x05EA;
}

/// Whether the character at `at` stands between two Hebrew letters.
inline bool is_inside_word(std::string_view text, const char* at) {
  return at > text.data() && is_letter_at(text, utf8::start(at - 1)) &&
         is_letter_at(text, at + utf8::length(*at));
}

}  // namespace tfidf::hebrew
