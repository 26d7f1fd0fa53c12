#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "times/time_zone.hpp"
#include "times/written_time.hpp"

namespace tfidf {

/// An instant, with its fraction of a second.
struct Moment {
  std::int64_t instant = 0;
  int nanoseconds = 0;

  auto operator<=>(const Moment&) const = default;
};

/// Reads the TIME of an option such as --since, which is in $TZ unless it has a zone. Throws
/// `UsageError`, or `Error` if $TZ names no zone.
Moment parse_moment(std::string_view option, std::string_view text);

/// The times from --since and before --until.
class TimeRange {
 public:
  /// At least one must be given. Throws as `parse_moment` does.
  TimeRange(const std::optional<std::string>& since, const std::optional<std::string>& until);

  /// Gives a time that has no year the one that puts it nearest to the range.
  WrittenTime with_year(const WrittenTime& time) const;

  /// The time must have a year.
  bool contains(const WrittenTime& time, TimeZone& zone) const;

 private:
  std::optional<Moment> since_;
  std::optional<Moment> until_;
  std::int64_t middle_ = 0;  ///< or the one end that is given
};

}  // namespace tfidf
