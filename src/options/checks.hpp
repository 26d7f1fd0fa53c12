// What makes a recipe valid, whether it comes from options or from a model file. Each function
// throws `UsageError`, and brings settings that mean the same to one form, so that they encode
// alike.
#pragma once

#include "options/settings.hpp"

namespace tfidf {

void normalise(TermSettings& terms);
void normalise(Formula& formula);
void normalise(Recipe& recipe);

}  // namespace tfidf
