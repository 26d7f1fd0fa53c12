#include "options/table/suggest.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

namespace tfidf {

std::size_t edit_distance(std::string_view one, std::string_view other) {
  const auto same = [&](std::size_t row, std::size_t column) {
    return std::tolower(one[row - 1] & 0xff) == std::tolower(other[column - 1] & 0xff);
  };
  std::vector<std::size_t> current(other.size() + 1);
  std::iota(current.begin(), current.end(), 0);
  std::vector<std::size_t> previous = current;
  std::vector<std::size_t> older = current;
  for (std::size_t row = 1; row <= one.size(); ++row) {
    older.swap(previous);
    previous.swap(current);
    current[0] = row;
    for (std::size_t column = 1; column <= other.size(); ++column) {
      current[column] = std::min({previous[column] + 1, current[column - 1] + 1,
                                  previous[column - 1] + (same(row, column) ? 0 : 1)});
      if (row > 1 && column > 1 && same(row, column - 1) && same(row - 1, column)) {
        current[column] = std::min(current[column], older[column - 2] + 1);
      }
    }
  }
  return current.back();
}

std::optional<std::string_view> nearest(std::string_view typed,
                                        std::span<const std::string_view> candidates) {
  // Costs are in half edits: a whole word within the other ranks between one slip and two.
  constexpr std::size_t cost_of_prefix = 3;
  std::optional<std::string_view> best;
  std::size_t least_cost = 2 * ((typed.size() + 1) / 3) + 2;
  for (const std::string_view candidate : candidates) {
    std::size_t cost = 2 * edit_distance(typed, candidate);
    const bool extends = candidate.starts_with(typed) || typed.starts_with(candidate);
    if (extends && std::min(typed.size(), candidate.size()) >= 3) {
      cost = std::min(cost, cost_of_prefix);
    }
    if (cost < least_cost) {
      best = candidate;
      least_cost = cost;
    }
  }
  return best;
}

std::string list_alternatives(std::span<const std::string_view> names) {
  std::string list;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (index > 0) list += index + 1 == names.size() ? " or " : ", ";
    list += names[index];
  }
  return list;
}

}  // namespace tfidf
