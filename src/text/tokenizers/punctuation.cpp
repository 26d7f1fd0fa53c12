#include "text/tokenizers/punctuation.hpp"

#include "text/unicode/emoji.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

bool is_spaced_letter(const Masks& masks, const char* at, const CharTable& table) {
  if (!masks.test(&ScanBlock::word, at)) return false;
  if (utf8::is_ascii(*at)) return utf8::is_letter(*at);
  const CharInfo info = table[utf8::peek(utf8::start(at))];
  return info.is(CharInfo::letter) && !info.is(CharInfo::unspaced);
}

bool may_open_tag(const Masks& masks, const char* sign, const CharTable& table) {
  if (sign == masks.begin()) return true;
  if (utf8::is_ascii(sign[-1])) return !utf8::is_alphanumeric(sign[-1]);
  return !table[utf8::before(sign)].is(CharInfo::latin);
}

const char* tag_end(const Masks& masks, const char* sign, const CharTable& table) {
  const char* name = sign + 1;
  const char* at = name;
  // A run stops at an emoji, which ends the tag, and at a change of script, which need not end it.
  while ((at = masks.run_end(at)) < masks.end() && masks.test(&ScanBlock::word, at)) {
    const char* after = at;
    const CharInfo info = table[utf8::next(after)];
    if (!info.is(CharInfo::word) || info.is(CharInfo::emoji) || utf8::peek(at) == keycap) break;
    if (after < masks.end() && is_key(*at) && utf8::peek(after) == keycap) break;
    // Japanese puts no space between a handle and the words that follow it.
    if (*sign == '@' && at > name && utf8::is_ascii(*name) && info.is(CharInfo::unspaced)) break;
    at = after;
  }
  return at;
}

}  // namespace

void mark_punctuation(Masks& masks, const CharTable& table) {
  for (const char* at = masks.find(&ScanBlock::special, masks.begin()); at < masks.end();
       at = masks.find(&ScanBlock::special, at + 1)) {
    if (*at == '\'') {
      if (at > masks.begin() && !masks.test(&ScanBlock::cut, at) &&
          is_spaced_letter(masks, at - 1, table) && is_spaced_letter(masks, at + 1, table)) {
        masks.set(&ScanBlock::word, at);
      }
    } else if ((*at == '#' || *at == '@') && may_open_tag(masks, at, table)) {
      if (const char* end = tag_end(masks, at, table); end > at + 1) masks.isolate(at, end);
    }
  }
}

bool may_continue_in_tweet(char32_t code, const CharTable& table) {
  // The only characters left in folded text that fold to nothing are the joiners and tags inside
  // emoji.
  const CharInfo info = table[code];
  return code == '#' || code == '@' || info.is(CharInfo::emoji) || info.vanishes();
}

}  // namespace tfidf
