// Under --stop-words auto, the Japanese segmenter knows which words may start or end a phrase, but
// it is the n-gram filter that makes the phrases. The segmenter tells it through a control
// character in front of a word, which the filter takes off.
#pragma once

#include <string_view>

#include "text/unicode/utf8.hpp"

namespace tfidf {

enum class PhraseRole : char {
  content = 0,  ///< may stand anywhere, or alone; such a word has nothing in front
  suffix = 1,   ///< may end a phrase, as 場 does in 駐車場
  inner = 2,    ///< may stand only inside a phrase, as a particle does
};

/// Returns the word's role, and removes it from the word.
inline PhraseRole take_phrase_role(std::string_view& word) {
  const auto role = static_cast<PhraseRole>(word[0]);
  const bool has_role = (role == PhraseRole::suffix || role == PhraseRole::inner) &&
                        word.size() > 1 && !utf8::is_ascii(word[1]);
  if (!has_role) return PhraseRole::content;
  word.remove_prefix(1);
  return role;
}

}  // namespace tfidf
