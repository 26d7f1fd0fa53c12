#pragma once

#include <optional>
#include <string>

#include "options/settings.hpp"

namespace tfidf {

/// A note on options that give a formula which the user hardly meant.
std::optional<std::string> formula_note(const WeightOptions& given, const Formula& formula);

}  // namespace tfidf
