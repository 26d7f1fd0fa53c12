// The forms of a time that are read without being told which: ISO 8601, epoch numbers, and those of
// Twitter, mail, Apache, syslog, klog and Android.
#pragma once

#include <cstdint>

#include "times/time_parts.hpp"

namespace tfidf {

/// Where a time is sought. In a line, a form must be more distinctive to count.
enum class TimeContext : std::uint8_t { field, line };

/// Takes a stamp that has a date or a time of day. `parts` may then have a flaw.
bool take_usual_form(TimeCursor& in, TimeContext context, const MonthNames& local,
                     TimeParts& parts);

/// Takes seconds, milliseconds, microseconds or nanoseconds since 1970, whichever gives a year from
/// 1973 on.
bool take_epoch(TimeCursor& in, TimeParts& parts);

/// Sets the date and the time of day to those of an instant, in UTC.
void set_instant(std::int64_t instant, TimeParts& parts);

}  // namespace tfidf
