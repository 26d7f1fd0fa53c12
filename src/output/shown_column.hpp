#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "counts/batch/payload.hpp"

namespace tfidf {

/// A column that --show adds.
struct ShownColumn {
  std::string name;
  std::optional<std::size_t> field;  ///< its index among the fields; nothing for the text

  std::optional<std::string_view> value_in(std::string_view text,
                                           const PackedFields& fields) const {
    return field ? fields[*field] : text;
  }
};

/// Puts "field_" before `name` until it is free. A user's field may have the name of one of our
/// columns, as Reddit's `score` has, and a JSON reader would keep only one of the two.
template <class IsTaken>
std::string unused_name(std::string name, IsTaken is_taken) {
  while (is_taken(name)) name.insert(0, "field_");
  return name;
}

}  // namespace tfidf
