// Looking things up in a parsed JSON record.
#pragma once

#include <simdjson.h>

#include <optional>
#include <string_view>

namespace tfidf {

using Json = simdjson::dom::element;

/// Sets `found` to the value at a dotted path, and returns whether there is one. A key may itself
/// contain dots, and the last of two equal keys wins. It uses an out-parameter because copying an
/// optional would cost more than the search.
inline bool find_path(Json value, std::string_view path, Json& found) {
  simdjson::dom::object object;
  if (value.get(object) != simdjson::SUCCESS) return false;
  bool exact = false;
  bool nested = false;
  for (auto member = object.begin(), end = object.end(); member != end; ++member) {
    const std::string_view key = member.key();
    if (key == path) {
      found = member.value();
      exact = true;
    } else if (!exact && key.size() < path.size() && path[key.size()] == '.' &&
               path.starts_with(key)) {
      nested = find_path(member.value(), path.substr(key.size() + 1), found) || nested;
    }
  }
  return exact || nested;
}

/// The value at a path if it has the type `T`, such as a string view or an array.
template <class T>
std::optional<T> find_as(Json value, std::string_view path) {
  T result;
  Json found;
  if (!find_path(value, path, found) || found.get(result) != simdjson::SUCCESS) return std::nullopt;
  return result;
}

}  // namespace tfidf
