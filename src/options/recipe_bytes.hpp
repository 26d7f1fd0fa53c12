#pragma once

#include <cstddef>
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

/// Throws `Error`, without a file name, if the word lists of an encoded recipe would take too much
/// of the memory budget once they are decoded.
void check_lists_fit(std::string_view bytes, std::size_t budget);

}  // namespace tfidf
