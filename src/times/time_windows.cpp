#include "times/time_windows.hpp"

#include "times/calendar.hpp"
#include "times/time_cursor.hpp"

namespace tfidf {
namespace {

std::optional<WindowLength> length_in_unit(std::int64_t count, std::string_view unit) {
  if (unit == "s") return std::chrono::seconds(count);
  if (unit == "m") return std::chrono::minutes(count);
  if (unit == "h") return std::chrono::hours(count);
  if (unit == "d") return std::chrono::days(count);
  if (unit == "w") return std::chrono::weeks(count);
  if (unit == "mo") return std::chrono::months(count);
  if (unit == "y") return std::chrono::years(count);
  return std::nullopt;
}

std::int64_t start_of_months(std::int64_t wall, std::int64_t months) {
  const auto date = date_of(wall);
  const std::int64_t month =
      std::int64_t{12} * static_cast<int>(date.year()) + static_cast<unsigned>(date.month()) - 1;
  const std::int64_t first = round_down(month, months);
  const std::int64_t january = round_down(first, 12);
  return midnight_of(static_cast<int>(january / 12), static_cast<int>(first - january) + 1, 1)
      .value();
}

}  // namespace

bool is_valid_length(WindowLength length) {
  const std::int64_t seconds = length.seconds().count();
  const std::int64_t months = length.months().count();
  return (seconds > 0 && seconds <= 36'525 * seconds_per_day) || (months > 0 && months <= 1200);
}

std::optional<WindowLength> parse_window_length(std::string_view text) {
  TimeCursor in(text);
  int count = 0;
  if (!in.take_number(1, 9, count)) return std::nullopt;
  const auto length = length_in_unit(count, in.rest());
  return length && is_valid_length(*length) ? length : std::nullopt;
}

std::int64_t window_start(std::int64_t instant, WindowLength length, TimeZone& zone) {
  constexpr std::int64_t seconds_per_week = 7 * seconds_per_day;
  constexpr std::int64_t first_monday = 4 * seconds_per_day;
  const std::int64_t wall = instant + zone.offset_at(instant);
  const std::int64_t seconds = length.seconds().count();
  if (seconds == 0) return zone.instants_of(start_of_months(wall, length.months().count())).first;
  const std::int64_t origin = seconds < seconds_per_day         ? round_down(wall, seconds_per_day)
                              : seconds % seconds_per_week == 0 ? first_monday
                                                                : 0;
  const auto [first, last] = zone.instants_of(origin + round_down(wall - origin, seconds));
  return seconds < seconds_per_day && last <= instant ? last : first;
}

}  // namespace tfidf
