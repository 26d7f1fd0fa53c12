#pragma once

#include <memory>

#include "text/analyzer.hpp"
#include "text/unicode/char_table.hpp"
#include "tfidf/options.hpp"

namespace tfidf {

/// Makes a tokenizer that gives the character n-grams of the whole folded text, ordered by where
/// they start and then by length. As in scikit-learn, two or more white space characters become one
/// space, and a single one stays as it is. White space is whatever `table` puts outside words.
std::unique_ptr<Analyzer> make_ngrams_across_words(NgramRange range, const CharTable& table);

}  // namespace tfidf
