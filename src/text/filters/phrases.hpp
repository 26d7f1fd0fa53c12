// Word n-grams as `keywords` and `cluster` list them. A *phrase* keeps the words that a rule would
// drop, as in `state of the union`, but neither starts nor ends with one.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "options/term_settings.hpp"
#include "text/term_buffer.hpp"
#include "text/term_filter.hpp"
#include "text/unicode/char_table.hpp"
#include "text/word_rule.hpp"

namespace tfidf {

/// Where a word may stand in a phrase. No UTF-8 text holds these bytes.
enum class PhrasePlace : unsigned char {
  anywhere = 0xF8,
  not_first,  ///< a suffix, which is no term by itself
  inside,
  nowhere,  ///< punctuation, which ends every phrase
};

/// For a segmenter that knows more of a word than its text. The word stands inside a phrase as it
/// is `written`, and at the end as `stem` and `ending`. Only `PhraseFilters::words` can read the
/// result.
void add_tagged_word(PhrasePlace role, std::string_view written, std::string_view stem,
                     std::string_view ending, TermBuffer& terms);

/// Two steps of a `Chain`, which belong together.
struct PhraseFilters {
  std::unique_ptr<TermFilter> words;  ///< applies the rules, and hands each word to `terms`
  std::unique_ptr<TermFilter> terms;  ///< makes the phrases, with a space between their words
};

PhraseFilters make_phrase_filters(NgramRange range, WordRules rules);

/// Spells n-grams for a reader. Thread-safe.
class PhraseSpeller {
 public:
  explicit PhraseSpeller(const TermSettings& settings);

  /// Leaves out the spaces that Japanese, Chinese and Thai do not write. The result may lie in
  /// `scratch`.
  std::string_view spell(std::string_view term, std::string& scratch) const;

 private:
  bool joins_words_;
  CharTable table_{Folding::none, WordClass::words};
};

}  // namespace tfidf
