#include "times/time_zone.hpp"

#include <absl/time/time.h>
#include <fmt/format.h>

#include <cstdlib>
#include <ctime>
#include <string_view>

#include "support/error.hpp"
#include "support/text.hpp"
#include "times/calendar.hpp"

namespace tfidf {

namespace {

constexpr std::size_t cached_days = 512;

std::string_view name_in_environment() {
  const char* const variable = std::getenv("TZ");
  std::string_view name = variable != nullptr ? variable : "";
  if (name.starts_with(':')) name.remove_prefix(1);
  return name == "UTC" || name == "GMT" ? "" : name;
}

/// Whether the name starts like JST-9 or <+03>-3, which spell out their rules and need no file.
bool is_posix_rule(std::string_view name) {
  const std::size_t digit = name.find_first_of("0123456789");
  return digit != std::string_view::npos && digit < name.find('/');
}

}  // namespace

struct TimeZone::Rules {
  /// Nothing for a POSIX rule, which Abseil does not read, and libc does.
  std::optional<absl::TimeZone> zone;
};

TimeZone::TimeZone() {
  const std::string_view name = name_in_environment();
  if (name.empty()) return;
  if (absl::TimeZone zone; absl::LoadTimeZone(std::string(name), &zone)) {
    rules_ = std::make_shared<Rules>(Rules{zone});
  } else if (is_posix_rule(name)) {
    tzset();  // localtime_r need not look at the variable by itself
    rules_ = std::make_shared<Rules>();
  }
}

std::optional<TimeZone> TimeZone::named(std::string_view name) {
  absl::TimeZone zone;
  if (!absl::LoadTimeZone(std::string(name), &zone)) return std::nullopt;
  TimeZone result;
  result.rules_ = std::make_shared<Rules>(Rules{zone});
  return result;
}

void TimeZone::check_exists() {
  const std::string_view name = name_in_environment();
  if (name.empty() || TimeZone().rules_) return;
  const char* const folder = std::getenv("TZDIR");
  fail("TZ={}: no such time zone in {}; use a name such as Europe/Berlin, or install tzdata",
       excerpt(name), printable(folder != nullptr ? folder : "/usr/share/zoneinfo"));
}

TimeZone::Period TimeZone::look_up(std::int64_t instant) const {
  if (!rules_) return {};
  if (rules_->zone) {
    const auto info = rules_->zone->At(absl::FromUnixSeconds(instant));
    return {info.offset, info.zone_abbr};
  }
  const std::time_t time = instant;
  std::tm parts{};
  if (localtime_r(&time, &parts) == nullptr) return {};
  return {static_cast<int>(parts.tm_gmtoff), parts.tm_zone};
}

/// The first instant past `before` with another offset, or else `after`.
std::int64_t TimeZone::find_change(std::int64_t before, std::int64_t after) const {
  const int old_offset = look_up(before).offset;
  while (after - before > 1) {
    const std::int64_t middle = before + (after - before) / 2;
    (look_up(middle).offset == old_offset ? before : after) = middle;
  }
  return after;
}

const TimeZone::Period& TimeZone::period_at(std::int64_t instant) {
  if (days_.empty()) days_.resize(cached_days);
  const std::int64_t start = round_down(instant, seconds_per_day);
  Day& day = days_[static_cast<std::uint64_t>(start / seconds_per_day) % cached_days];
  if (day.start != start) {
    const std::int64_t end = start + seconds_per_day;
    day = {start, start, look_up(start), look_up(end)};
    if (day.before.offset != day.after.offset) day.change = find_change(start, end);
  }
  return instant < day.change ? day.before : day.after;
}

int TimeZone::offset_at(std::int64_t instant) {
  return rules_ ? period_at(instant).offset : 0;
}

std::optional<int> TimeZone::offset_named(std::string_view abbreviation, std::int64_t wall) {
  if (!rules_) return std::nullopt;
  const auto [first, last] = instants_of(wall);
  // Some programs write the winter's name all year, so the other seasons count too.
  constexpr std::int64_t season = 122 * seconds_per_day;
  for (const std::int64_t instant : {first, last, first - season, first + season}) {
    const Period& period = period_at(instant);
    if (period.abbreviation == abbreviation) return period.offset;
  }
  return std::nullopt;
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
  const int offset = look_up(instant).offset;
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
