#pragma once

#include <memory>

#include "text/term_filter.hpp"
#include "tfidf/options.hpp"

namespace tfidf {

/// Makes the character n-grams of each term, after adding a space on either side of it. They are
/// ordered by length, and then by where they start. A term shorter than the n-gram is given whole,
/// once.
std::unique_ptr<TermFilter> make_char_ngrams(NgramRange range);

}  // namespace tfidf
