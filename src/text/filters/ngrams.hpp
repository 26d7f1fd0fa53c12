#pragma once

#include <memory>

#include "text/term_filter.hpp"
#include "tfidf/options.hpp"

namespace tfidf {

/// Makes word n-grams: consecutive terms joined by a space. They are ordered by where they start,
/// and then by length.
std::unique_ptr<TermFilter> make_word_ngrams(NgramRange range);

}  // namespace tfidf
