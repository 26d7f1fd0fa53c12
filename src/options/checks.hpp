// Checks a recipe, whether it comes from options or from a model file. Each function throws
// `UsageError` for invalid settings. It also rewrites equivalent settings in one form, so that they
// give the same bytes in a model.
#pragma once

#include "options/settings.hpp"

namespace tfidf {

inline constexpr unsigned longest_ngram = 16;

void normalise(TermSettings& terms);
void normalise(Formula& formula);
void normalise(Recipe& recipe);

}  // namespace tfidf
