// The punctuation that can belong to a term.
#pragma once

#include "text/tokenizers/masks.hpp"
#include "text/unicode/char_table.hpp"

namespace tfidf {

/// Among the special bytes, joins words at an apostrophe between two letters, and makes one term
/// of each `#hashtag` and `@mention`.
void mark_punctuation(Masks& masks, const CharTable& table);

/// Whether a keycap can enclose this byte.
inline bool is_key(char byte) {
  return (byte >= '0' && byte <= '9') || byte == '#' || byte == '*';
}

/// Whether what a character outside words means in a folded tweet can depend on the one before it.
bool may_continue_in_tweet(char32_t code, const CharTable& table);

}  // namespace tfidf
