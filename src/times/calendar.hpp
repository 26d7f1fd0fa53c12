// Arithmetic on times. An *instant* is a count of seconds since 1970 in UTC. A *wall time* is what
// a clock in some zone shows, counted in the same way.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace tfidf {

inline constexpr std::int64_t seconds_per_day = 86'400;

/// The largest multiple of `step` that is not above `value`, which may be negative.
inline std::int64_t round_down(std::int64_t value, std::int64_t step) {
  const std::int64_t rest = value % step;
  return value - (rest < 0 ? rest + step : rest);
}

/// The wall time at which a day starts, or nothing if there is no such day.
inline std::optional<std::int64_t> midnight_of(int year, int month, int day) {
  const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
  if (!date.ok()) return std::nullopt;
  return std::chrono::sys_days(date).time_since_epoch().count() * seconds_per_day;
}

inline std::chrono::year_month_day date_of(std::int64_t wall) {
  const std::int64_t days = round_down(wall, seconds_per_day) / seconds_per_day;
  return std::chrono::sys_days(std::chrono::days(days));
}

/// The same day and time of day in another year, or nothing for 29 February in a common year.
inline std::optional<std::int64_t> move_to_year(std::int64_t wall, int year) {
  const auto date = date_of(wall);
  const auto midnight = midnight_of(year, static_cast<int>(static_cast<unsigned>(date.month())),
                                    static_cast<int>(static_cast<unsigned>(date.day())));
  if (!midnight) return std::nullopt;
  return *midnight + wall - round_down(wall, seconds_per_day);
}

}  // namespace tfidf
