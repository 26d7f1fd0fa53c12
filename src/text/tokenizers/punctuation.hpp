// The punctuation that can belong to a term.
#pragma once

#include "text/tokenizers/markup.hpp"
#include "text/tokenizers/masks.hpp"
#include "text/unicode/char_table.hpp"

namespace tfidf {

/// Visits the bytes marked `special`. It joins two words at an apostrophe between letters, makes
/// each `#hashtag`, `@mention` and `$cashtag` one term, and removes the links that the
/// normalizer left.
void mark_punctuation(Masks& masks, const CharTable& table, Markup markup = Markup::words);

inline bool is_tag_sign(char byte) {
  return byte == '#' || byte == '@' || byte == '$';
}

/// Whether a keycap can enclose this byte.
inline bool is_key(char byte) {
  return (byte >= '0' && byte <= '9') || byte == '#' || byte == '*';
}

/// Whether the meaning of this non-word character in a folded tweet can depend on the character
/// before it. If so, the text must not be split between the two.
bool may_continue_in_tweet(char32_t code, const CharTable& table);

}  // namespace tfidf
