#include "times/time_windows.hpp"

#include <array>

#include "times/calendar.hpp"
#include "times/time_cursor.hpp"

namespace tfidf {
namespace {

constexpr std::int64_t seconds_per_week = 7 * seconds_per_day;

}  // namespace

std::optional<std::int64_t> parse_duration(std::string_view text) {
  constexpr std::string_view units = "smhdw";
  constexpr std::array<std::int64_t, 5> seconds{1, 60, 3600, seconds_per_day, seconds_per_week};
  constexpr std::int64_t century = 36'525 * seconds_per_day;
  TimeCursor in(text);
  int count = 0;
  if (!in.take_number(1, 9, count) || in.rest().size() != 1) return std::nullopt;
  const std::size_t unit = units.find(in.peek());
  if (unit == std::string_view::npos) return std::nullopt;
  const std::int64_t length = count * seconds[unit];
  return length > 0 && length <= century ? std::optional(length) : std::nullopt;
}

std::int64_t window_start(std::int64_t instant, std::int64_t length, TimeZone& zone) {
  constexpr std::int64_t first_monday = 4 * seconds_per_day;
  const std::int64_t wall = instant + zone.offset_at(instant);
  const std::int64_t origin = length < seconds_per_day         ? round_down(wall, seconds_per_day)
                              : length % seconds_per_week == 0 ? first_monday
                                                               : 0;
  const auto [first, last] = zone.instants_of(origin + round_down(wall - origin, length));
  return length < seconds_per_day && last <= instant ? last : first;
}

}  // namespace tfidf
