#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "options/settings.hpp"

namespace tfidf {

/// An option in which two recipes differ.
struct RecipeDifference {
  std::string_view option;  ///< without its dashes
  std::string first;        ///< the values as a message shows them
  std::string second;
};

std::optional<RecipeDifference> find_difference(const Recipe& first, const Recipe& second);

}  // namespace tfidf
