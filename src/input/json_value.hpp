// Looking things up in a parsed JSON record.
#pragma once

#include <simdjson.h>

#include <optional>
#include <string_view>

namespace tfidf {

using Json = simdjson::dom::element;

/// The value at a dotted path. A key may hold dots itself, and of two equal keys the last counts.
inline std::optional<Json> find_path(Json value, std::string_view path) {
  simdjson::dom::object object;
  if (value.get(object) != simdjson::SUCCESS) return std::nullopt;
  std::optional<Json> exact;
  std::optional<Json> nested;
  for (const auto [key, child] : object) {
    if (key.size() == path.size()) {
      if (key == path) exact = child;
    } else if (key.size() < path.size() && path[key.size()] == '.' && path.starts_with(key)) {
      if (const auto found = find_path(child, path.substr(key.size() + 1))) nested = found;
    }
  }
  return exact ? exact : nested;
}

/// The value at a path if it has the type `T`, such as a string view or an array.
template <class T>
std::optional<T> find_as(Json value, std::string_view path) {
  T result;
  const auto found = find_path(value, path);
  if (!found || found->get(result) != simdjson::SUCCESS) return std::nullopt;
  return result;
}

}  // namespace tfidf
