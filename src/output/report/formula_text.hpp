// Formulas as a report states them. docs/formulas.md has the same.
#pragma once

#include <string>

#include "options/settings.hpp"

namespace tfidf {

/// Such as "idf = ln(N / df), where df of the N documents hold the term."
std::string idf_text(const Formula& formula);

/// Sentences that say how a term's weight in a document is computed.
std::string weight_text(const Formula& formula);

}  // namespace tfidf
