#pragma once

#include <memory>

#include "text/term_filter.hpp"
#include "tfidf/options.hpp"

namespace tfidf {

/// Makes word n-grams: consecutive terms joined by a space. They are ordered by where they start,
/// and then by length.
std::unique_ptr<TermFilter> make_word_ngrams(NgramRange range);

/// Makes the character n-grams of each term, after adding a space on either side of it. They are
/// ordered by length, and then by where they start. A term shorter than the n-gram is given whole,
/// once.
std::unique_ptr<TermFilter> make_char_ngrams(NgramRange range);

}  // namespace tfidf
