#pragma once

#include <memory>

#include "text/term_filter.hpp"
#include "tfidf/options.hpp"

namespace tfidf {

/// Runs of consecutive terms joined by a space, by where they start and then by length.
std::unique_ptr<TermFilter> make_word_ngrams(NgramRange range);

/// Runs of characters in each term with a space on either side, by length and then by start.
/// A term that is too short for a length is given whole, once.
std::unique_ptr<TermFilter> make_char_ngrams(NgramRange range);

}  // namespace tfidf
