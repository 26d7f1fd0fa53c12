// The one reader of times. It reads a stamp exactly, or says why it cannot. What it gives for a
// text never depends on the texts before, so it cannot depend on how threads share the input.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "times/month_names.hpp"
#include "times/time_format.hpp"
#include "times/time_parts.hpp"
#include "times/time_zone.hpp"
#include "times/written_time.hpp"

namespace tfidf {

/// What the user has said about the times of an input.
struct TimeRules {
  std::optional<std::string> format{};  ///< --time-format, which replaces the usual forms
  std::optional<std::string> locale{};  ///< --locale, whose month names are read beside English
  /// The zone of times that came with a type, as in a frame. It stands in for $TZ.
  std::optional<TimeZone> zone{};
};

/// Each thread needs its own. Only the constructor throws: a `UsageError`, for a bad format.
class TimeReader {
 public:
  explicit TimeReader(const TimeRules& rules = {});

  /// The stamp that is all of a field's value, spaces aside.
  Stamp parse(std::string_view value);

  /// The stamp that a logger put before a line's message. It stops looking where prose begins, so
  /// it is quick on any line, and a date inside a message is not found. The stamp of klog includes
  /// its severity letter.
  Stamp find_in_head(std::string_view line);

  /// The line's own stamp: that of its head, or else one after a key such as `time=`. Only if it
  /// has neither, and is not indented, the first time in its message that can be read.
  Stamp find(std::string_view line);

  /// The zone of the rules, or else of $TZ.
  TimeZone& zone() { return zone_; }

 private:
  Stamp search(std::string_view line, bool head_only);
  Stamp search_by_format(const TimeFormat& format, std::string_view line);
  Stamp parse_usual_form(std::string_view value);
  Stamp resolve(std::string_view text, const TimeParts& parts);
  StampFlaw resolve_zone_name(const TimeParts& parts, WrittenTime& time);

  std::optional<TimeFormat> format_;
  MonthNames months_;
  TimeZone zone_;
  std::string_view other_zone_name_;
  std::optional<TimeZone> other_zone_;  ///< the last that an abbreviation led to
  std::int64_t now_;
};

}  // namespace tfidf
