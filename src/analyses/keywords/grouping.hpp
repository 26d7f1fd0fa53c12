#pragma once

#include <cstdint>
#include <ctime>
#include <optional>
#include <string>
#include <vector>

namespace tfidf {

/// What puts records in one group. With nothing set, all are in the group `all`.
struct Grouping {
  std::vector<std::string> fields;     ///< their values are joined by spaces
  std::optional<std::string> pattern;  ///< applied to those values, or else to the text

  // Windows of time, in place of the above.
  std::optional<std::int64_t> window_seconds;
  std::optional<std::string> time_field;
  std::optional<std::string> time_format;
  std::int64_t now = std::time(nullptr);  ///< no time without a year is put long after this

  bool is_set() const { return !fields.empty() || pattern || window_seconds; }
};

}  // namespace tfidf
