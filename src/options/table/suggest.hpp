#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tfidf {

/// Insertions, deletions, replacements and swaps of neighbours, ignoring ASCII letter case.
std::size_t edit_distance(std::string_view one, std::string_view other);

/// The candidate that `typed` most likely is a slip, an abbreviation or a longer form of, if any.
std::optional<std::string_view> nearest(std::string_view typed,
                                        std::span<const std::string_view> candidates);

/// "a, b or c".
std::string list_alternatives(std::span<const std::string_view> names);

}  // namespace tfidf
