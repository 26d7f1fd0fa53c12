#include "text/tokenizers/punctuation.hpp"

#include "text/tokenizers/links.hpp"
#include "text/tokenizers/short_words.hpp"
#include "text/unicode/emoji.hpp"
#include "text/unicode/hebrew.hpp"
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
  while ((at = masks.run_end(at)) < masks.end()) {
    if (!masks.test(&ScanBlock::word, at)) {
      if (utf8::peek(at) != hebrew::maqaf ||
          !hebrew::is_inside_word(utf8::between(name, masks.end()), at))
        break;
      at += utf8::length(*at);
      continue;
    }
    const char* after = at;
    const CharInfo info = table[utf8::next(after)];
    if (!info.is(CharInfo::word) || info.is(CharInfo::emoji) || utf8::peek(at) == keycap) break;
    if (after < masks.end() && is_key(*at) && utf8::peek(after) == keycap) break;
    // Japanese puts no space between a handle and the words that follow it.
    if (*sign == '@' && at > name && utf8::is_ascii(*name) && info.is(CharInfo::unspaced)) break;
    at = after;
  }
  return *sign == '@' && at > name ? handle_end(name, at) : at;
}

/// A cashtag is up to six letters, and perhaps a class of shares: `$BRK.B`.
const char* cashtag_end(const Masks& masks, const char* sign) {
  const char* name = sign + 1;
  const char* end = skip_letters(name);
  if (end == name || end - name > 6 || masks.run_end(name) != end) return name;
  const bool has_class =
      *end == '.' && utf8::is_letter(end[1]) && masks.run_end(end + 1) == end + 2;
  return has_class ? end + 2 : end;
}

/// Removes the link with no scheme, if any, whose first dot is at `dot`. Returns where to go on.
const char* remove_bare_link(Masks& masks, const char* floor, const char* dot) {
  const char* host = dot;
  while (host > floor &&
         (utf8::is_alphanumeric(host[-1]) || (host[-1] == '-' && host != dot && *host != '-')))
    --host;
  host += *host == '-';
  if (host == dot) return dot + 1;
  const char* end = host_end(dot + 1);
  const char* after = bare_link_end(host, end);
  if (after == nullptr) return end;
  masks.clear(&ScanBlock::word, host, after);
  return after;
}

/// Removes the link, if any, that has the first slash of `://` or the dot of `www.` at `at`.
/// Returns where to go on.
const char* remove_plain_link(Masks& masks, const char* at) {
  const char* start = nullptr;
  if (*at == '.') {
    start = www_start(masks.begin(), at);
  } else if (at[-1] == ':' && at[1] == '/') {
    start = scheme_start(masks.begin(), at - 1);
  }
  if (start == nullptr) return at + 1;
  const char* const end = link_end(masks.begin(), start, masks.end());
  masks.clear(&ScanBlock::word, start, end);
  return end;
}

}  // namespace

void mark_punctuation(Masks& masks, const CharTable& table, Markup markup) {
  const char* floor = masks.begin();  // the end of the latest tag
  for (const char* next = floor;;) {
    const char* at = masks.find(&ScanBlock::special, next);
    if (at == masks.end()) return;
    next = at + 1;
    if (markup == Markup::words_without_links && *at != '\'') {
      next = remove_plain_link(masks, at);
    } else if (*at == '.') {
      if (utf8::is_alphanumeric(*next)) next = remove_bare_link(masks, floor, at);
    } else if (*at == '\'') {
      if (at > masks.begin() && !masks.test(&ScanBlock::cut, at) &&
          is_spaced_letter(masks, at - 1, table) && is_spaced_letter(masks, next, table)) {
        masks.set(&ScanBlock::word, at);
      }
    } else if (is_tag_sign(*at) && may_open_tag(masks, at, table)) {
      const char* end = *at == '$' ? cashtag_end(masks, at) : tag_end(masks, at, table);
      if (end == next) continue;
      masks.isolate(at, end);
      floor = next = end;
    }
  }
}

bool may_continue_in_tweet(char32_t code, const CharTable& table) {
  // The only characters left in folded text that fold to nothing are the joiners and tags inside
  // emoji.
  const CharInfo info = table[code];
  return (code < 0x80 && is_tag_sign(static_cast<char>(code))) || code == hebrew::maqaf ||
         info.is(CharInfo::emoji) || info.vanishes();
}

}  // namespace tfidf
