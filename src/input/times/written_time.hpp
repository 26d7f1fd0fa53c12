// Reads the usual forms of a time without being told which: ISO 8601, epoch numbers, and those of
// Twitter, mail, Apache and syslog.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace tfidf {

/// A time as a text gives it, to the second.
struct WrittenTime {
  /// A leap year, in which a time is placed until its own year is known.
  static constexpr int stand_in_year = 2000;

  std::int64_t wall = 0;      ///< see calendar.hpp
  std::optional<int> offset;  ///< seconds east of UTC, if the text has a zone
  bool has_year = true;
};

/// The time that is all of `value`, spaces aside. Throws `Error` for a date such as 03/04/2026,
/// whose day and month could be swapped.
std::optional<WrittenTime> parse_time(std::string_view value);

/// The first time in a line. It passes over numbers that may well be something else, and throws as
/// `parse_time` does.
std::optional<WrittenTime> find_time(std::string_view line);

}  // namespace tfidf
