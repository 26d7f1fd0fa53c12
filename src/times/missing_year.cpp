#include "times/missing_year.hpp"

#include <cstdlib>

#include "times/calendar.hpp"
#include "times/written_time.hpp"

namespace tfidf {
namespace {

constexpr int leap_day = 31 + 28;

}  // namespace

int MissingYear::day_in_year(std::int64_t wall) {
  const std::int64_t new_year = *midnight_of(WrittenTime::stand_in_year, 1, 1);
  // 24:00:00 on the last day is the first day again.
  return static_cast<int>((wall - new_year) / seconds_per_day % days_in_year);
}

int MissingYear::days_unused_after(int day) const {
  int unused = 0;
  for (day = (day + 1) % days_in_year; !days_[day]; day = (day + 1) % days_in_year) {
    unused += day != leap_day ? 1 : 0;
  }
  return unused;
}

void MissingYear::decide(std::int64_t now) {
  // In the log's zone it may already be tomorrow.
  const std::int64_t tomorrow = now + seconds_per_day;
  const int latest = day_in_year(move_to_year(tomorrow, WrittenTime::stand_in_year).value());
  int longest = -1;
  for (int days_ago = 0; days_ago < days_in_year; ++days_ago) {
    const int day = (latest - days_ago + days_in_year) % days_in_year;
    if (!days_[day] || days_unused_after(day) <= longest) continue;
    longest = days_unused_after(day);
    last_day_ = day;
  }
  last_year_ = static_cast<int>(date_of(tomorrow).year()) - (last_day_ > latest ? 1 : 0);
  while (days_[leap_day] && !std::chrono::year(year_of(leap_day)).is_leap()) --last_year_;
}

std::int64_t MissingYear::complete(std::int64_t wall) const {
  return move_to_year(wall, year_of(day_in_year(wall))).value();
}

WrittenTime in_nearest_year(WrittenTime time, std::int64_t instant) {
  if (time.has_year) return time;
  const int year = static_cast<int>(date_of(instant).year());
  std::optional<std::int64_t> best;
  // Only 29 February needs more than the years on either side.
  for (int reach = 1; !best; reach += 3) {
    for (int other = year - reach; other <= year + reach; ++other) {
      const auto wall = move_to_year(time.wall, other);
      if (wall && (!best || std::abs(*wall - instant) < std::abs(*best - instant))) best = wall;
    }
  }
  time.wall = *best;
  time.has_year = true;
  return time;
}

}  // namespace tfidf
