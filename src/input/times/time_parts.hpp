// The parts that the forms of a time share. Each function takes nothing from `in` if it fails.
#pragma once

#include <optional>

#include "input/times/time_cursor.hpp"

namespace tfidf {

/// "Mar" or "March" in any case, as 1 to 12.
std::optional<int> take_month_name(TimeCursor& in);

/// "Mon" or "Monday", with the comma and spaces after it.
void skip_weekday(TimeCursor& in);

struct TimeOfDay {
  int seconds;  ///< since midnight
  bool has_seconds;
};

/// "14:05", "14:05:00.123", "14.05.00" or "2:05:00 PM".
std::optional<TimeOfDay> take_time_of_day(TimeCursor& in);

/// "140500" or "1405", as in the basic form of ISO 8601.
std::optional<TimeOfDay> take_compact_time_of_day(TimeCursor& in);

/// "Z", "+09:00", " -0500", " UTC" and the like, as seconds east of UTC. Only in mail is it certain
/// that CST is Chicago's.
std::optional<int> take_zone(TimeCursor& in, bool in_mail = false);

}  // namespace tfidf
