#include "text/unicode/emoji.hpp"

#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

constexpr char32_t zero_width_joiner = 0x200D;

bool is_flag_letter(char32_t code) {
  return code >= 0x1F1E6 && code <= 0x1F1FF;
}
bool is_skin_tone(char32_t code) {
  return code >= 0x1F3FB && code <= 0x1F3FF;
}
bool is_emoji_tag(char32_t code) {
  return code >= 0xE0020 && code <= 0xE007F;
}

}  // namespace

const char* emoji_end(const char* at, const char* end, const CharTable& table) {
  if (is_flag_letter(utf8::next(at))) {
    if (at < end && is_flag_letter(utf8::peek(at))) utf8::next(at);
    return at;
  }
  bool toned = false;
  while (at < end) {
    const char* after = at;
    const char32_t code = utf8::next(after);
    if (code == zero_width_joiner && after < end) {
      const char32_t joined = utf8::next(after);
      if (!table[joined].is(CharInfo::emoji) || is_flag_letter(joined)) break;
      toned = false;
    } else if (is_skin_tone(code) && !toned) {
      toned = true;
    } else if (!is_presentation_selector(code) && !is_emoji_tag(code)) {
      break;
    }
    at = after;
  }
  return at;
}

}  // namespace tfidf
