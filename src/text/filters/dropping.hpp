// The rules that drop words: --stop-words and --min-length.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "options/word_list.hpp"
#include "text/tokenizers/markup.hpp"
#include "text/unicode/char_table.hpp"
#include "text/word_rule.hpp"

namespace tfidf {

/// Folds stop words in the same way as the text, so that they compare equal to its terms.
WordList fold_stop_words(const std::vector<std::string>& words, const CharTable& table,
                         Markup markup);

/// Makes a rule that drops the terms in `words`. The list must outlive the rule.
std::unique_ptr<WordRule> make_stop_rule(const WordList& words);

/// Makes a rule that drops the terms with fewer than `characters` code points.
std::unique_ptr<WordRule> make_length_rule(unsigned characters);

}  // namespace tfidf
