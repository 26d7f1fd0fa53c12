// Helpers for ASCII words. Those that read forward need the text to end in a byte such as NUL.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "text/unicode/utf8.hpp"

namespace tfidf {

template <bool (*belongs)(char)>
const char* skip_bytes(const char* at) {
  while (belongs(*at)) ++at;
  return at;
}

inline const char* skip_digits(const char* at) {
  return skip_bytes<utf8::is_digit>(at);
}
inline const char* skip_letters(const char* at) {
  return skip_bytes<utf8::is_letter>(at);
}

/// The end of a number of `least` to `most` digits at `at`; null if there is none.
inline const char* number_of(std::ptrdiff_t least, std::ptrdiff_t most, const char* at) {
  const char* end = skip_digits(at);
  return end - at >= least && end - at <= most ? end : nullptr;
}

/// Packs a word of up to eight letters into one number, ignoring case. Returns 0 for a longer word.
constexpr std::uint64_t word_code(std::string_view word) {
  if (word.size() > 8) return 0;
  std::uint64_t code = 0;
  for (const char letter : word) code = code << 8 | static_cast<unsigned char>(letter | 0x20);
  return code;
}

/// A small, case-insensitive set of words of up to eight letters. Its perfect hash function is
/// found at compile time.
class ShortWords {
 public:
  consteval ShortWords(std::initializer_list<std::string_view> words) {
    while (!place(words)) multiplier_ = multiplier_ * 0x5851'F42D'4C95'7F2D + 1;
  }

  bool contains(std::string_view word) const {
    const std::uint64_t code = word_code(word);
    return codes_[slot_of(code)] == code && code != 0;
  }

  /// The end of the word at `at` if it is one of these and no digit follows; otherwise null.
  const char* match(const char* at) const {
    const char* end = skip_letters(at);
    return end != at && !utf8::is_digit(*end) && contains(utf8::between(at, end)) ? end : nullptr;
  }

 private:
  constexpr std::size_t slot_of(std::uint64_t code) const { return code * multiplier_ >> 57; }

  constexpr bool place(std::initializer_list<std::string_view> words) {
    codes_ = {};
    for (const std::string_view word : words) {
      std::uint64_t& slot = codes_[slot_of(word_code(word))];
      if (slot != 0 && slot != word_code(word)) return false;
      slot = word_code(word);
    }
    return true;
  }

  std::uint64_t multiplier_ = 0x9E37'79B9'7F4A'7C15;
  std::array<std::uint64_t, 128> codes_{};
};

}  // namespace tfidf
