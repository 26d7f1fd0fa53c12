// The parts that the forms of a time share. Each function takes nothing from `in` if it fails.
#pragma once

#include <optional>
#include <string_view>

#include "times/month_names.hpp"
#include "times/time_cursor.hpp"
#include "times/written_time.hpp"

namespace tfidf {

/// The fields of a stamp as they are written, before any is checked or looked up.
struct TimeParts {
  static constexpr int no_year = -1;

  int year = no_year;
  int month = 1;
  int day = 1;
  int hour = 0;
  int minute = 0;
  int second = 0;
  int nanoseconds = 0;
  bool has_clock = false;
  bool has_seconds = false;
  bool is_mail = false;  ///< only in mail is it certain that CST is Chicago's
  StampFlaw flaw = StampFlaw::none;
  std::optional<int> offset;  ///< seconds east of UTC
  std::string_view zone_name;
};

/// "Mar" or "March" in any case, or a name of `local`, with any dot after it.
bool take_month_name(TimeCursor& in, const MonthNames& local, TimeParts& parts);

/// "Mon" or "Monday", with the comma and spaces after it.
bool skip_weekday(TimeCursor& in);

/// Takes all the digits of a fraction of a second.
void take_fraction_digits(TimeCursor& in, TimeParts& parts);

/// ".123" or ",123".
bool take_fraction(TimeCursor& in, TimeParts& parts);

/// "PM", " pm" or " p.m.". Returns whether it is after noon.
std::optional<bool> take_half_day(TimeCursor& in);

/// Puts `parts.hour`, which is on a clock of 12 hours, on one of 24.
void apply_half_day(bool is_pm, TimeParts& parts);

/// "14:05", "14:05:00.123", "14.05.00" or "2:05:00 PM".
bool take_clock(TimeCursor& in, TimeParts& parts);

/// "140500" or "1405", as in the basic form of ISO 8601, or "140500123" with milliseconds.
bool take_compact_clock(TimeCursor& in, TimeParts& parts);

/// "+09:00", "-0500" or "+3".
bool take_offset(TimeCursor& in, TimeParts& parts);

/// "Z", "+09:00", " -0500", " +03", " UTC", " GMT+1" and the like.
bool take_zone(TimeCursor& in, TimeParts& parts);

}  // namespace tfidf
