#include "input/times/time_zone.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <string_view>

#include "input/times/calendar.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace tfidf {

TimeZone::TimeZone() : local_(std::getenv("TZ") != nullptr) {
  if (local_) tzset();  // localtime_r need not look at the variable by itself
}

void TimeZone::check_exists() {
  const char* const variable = std::getenv("TZ");
  std::string_view name = variable != nullptr ? variable : "";
  if (name.starts_with(':')) name.remove_prefix(1);
  // A rule such as JST-9 has a digit, and needs no file.
  if (name.empty() || name == "UTC" || name == "GMT" ||
      name.find_first_of("0123456789") != std::string_view::npos) {
    return;
  }
  const char* const folder = std::getenv("TZDIR");
  const std::filesystem::path zones = folder != nullptr ? folder : "/usr/share/zoneinfo";
  if (std::error_code error; std::filesystem::is_regular_file(zones / name, error)) return;
  fail("TZ={}: no such time zone in {}; use a name such as Europe/Berlin, or install tzdata",
       excerpt(name), printable(zones.string()));
}

int TimeZone::ask_libc(std::int64_t instant) const {
  const std::time_t time = instant;
  std::tm parts{};
  return local_ && localtime_r(&time, &parts) != nullptr ? static_cast<int>(parts.tm_gmtoff) : 0;
}

/// The first instant past `before` with another offset, or else `after`.
std::int64_t TimeZone::find_change(std::int64_t before, std::int64_t after) const {
  const int old_offset = ask_libc(before);
  while (after - before > 1) {
    const std::int64_t middle = before + (after - before) / 2;
    (ask_libc(middle) == old_offset ? before : after) = middle;
  }
  return after;
}

int TimeZone::offset_at(std::int64_t instant) {
  if (!local_) return 0;
  const std::int64_t start = round_down(instant, seconds_per_day);
  Day& day = days_[static_cast<std::uint64_t>(start / seconds_per_day) % days_.size()];
  if (day.start != start) {
    day = {start, start, ask_libc(start), ask_libc(start + seconds_per_day)};
    if (day.before != day.after) day.change = find_change(start, start + seconds_per_day);
  }
  return instant < day.change ? day.before : day.after;
}

TimeZone::Instants TimeZone::instants_of(std::int64_t wall) {
  const std::int64_t by_old = wall - offset_at(wall - seconds_per_day);
  const std::int64_t by_new = wall - offset_at(wall + seconds_per_day);
  if (by_old == by_new) return {by_old, by_old};
  const bool old_holds = by_old + offset_at(by_old) == wall;
  const bool new_holds = by_new + offset_at(by_new) == wall;
  if (old_holds || new_holds) return {old_holds ? by_old : by_new, new_holds ? by_new : by_old};
  const std::int64_t change = find_change(by_new, by_old);
  return {change, change};
}

std::string TimeZone::to_iso(std::int64_t instant) const {
  const int offset = ask_libc(instant);
  const int minutes = std::abs(offset) / 60;
  const std::string zone = minutes == 0 ? "Z"
                                        : fmt::format("{}{:02}:{:02}", offset < 0 ? '-' : '+',
                                                      minutes / 60, minutes % 60);
  const std::int64_t wall = instant + offset;
  const auto date = date_of(wall);
  const std::int64_t second = wall - round_down(wall, seconds_per_day);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}{}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     second / 3600, second / 60 % 60, second % 60, zone);
}

}  // namespace tfidf
