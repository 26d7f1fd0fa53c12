#pragma once

#include <memory>
#include <string>
#include <vector>

#include "options/word_list.hpp"
#include "text/term_filter.hpp"
#include "text/tokenizers/markup.hpp"
#include "text/unicode/char_table.hpp"

namespace tfidf {

/// Folds stop words in the same way as the text, so that they compare equal to its terms.
WordList fold_stop_words(const std::vector<std::string>& words, const CharTable& table,
                         Markup markup);

/// Makes a filter that drops the terms in `words`. The list must outlive the filter.
std::unique_ptr<TermFilter> make_stop_filter(const WordList& words);

}  // namespace tfidf
