#include "input/times/time_parts.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <utility>

namespace tfidf {
namespace {

bool spells_start_of(std::string_view word, std::string_view lower_case) {
  return word.size() <= lower_case.size() &&
         std::equal(word.begin(), word.end(), lower_case.begin(),
                    [](char letter, char wanted) { return (letter | 0x20) == wanted; });
}

/// Takes one of the names, or at least three letters of its start, and counts them from 1.
std::optional<int> take_calendar_name(TimeCursor& in, std::span<const std::string_view> names) {
  const std::string_view word = in.letters_ahead();
  for (std::size_t index = 0; word.size() >= 3 && index < names.size(); ++index) {
    if (!spells_start_of(word, names[index])) continue;
    in.skip(word.size());
    return static_cast<int>(index) + 1;
  }
  return std::nullopt;
}

void skip_fraction(TimeCursor& in) {
  if (TimeCursor::is_digit(in.peek(1)) && in.take_any(".,") != 0) in.skip(in.digits_ahead().size());
}

int apply_am_or_pm(TimeCursor& in, int hour) {
  TimeCursor next = in;
  // Java, browsers and macOS write a no-break space here.
  if (!next.take(' ') && !next.take("\u202f")) next.take("\u00a0");
  const bool is_pm = next.take_any("pP") != 0;
  if (hour > 12 || (!is_pm && next.take_any("aA") == 0)) return hour;
  const bool has_dots = next.take('.');
  if (next.take_any("mM") == 0) return hour;
  if (has_dots) next.take('.');
  if (!next.letters_ahead().empty()) return hour;
  in = next;
  return hour % 12 + (is_pm ? 12 : 0);
}

std::optional<TimeOfDay> checked_time_of_day(int hour, int minute, int second, bool has_seconds) {
  const bool ends_day = hour == 24 && minute == 0 && second == 0;
  if ((hour > 23 && !ends_day) || minute > 59 || second > 60) return std::nullopt;
  // A leap second stays in its minute.
  return TimeOfDay{3600 * hour + 60 * minute + std::min(second, 59), has_seconds};
}

/// After a space, "-12" is more likely a number than a zone, so the minutes must be there.
std::optional<int> take_offset(TimeCursor& in, bool needs_minutes) {
  TimeCursor next = in;
  const char sign = next.take_any("+-");
  const std::size_t digits = next.digits_ahead().size();
  if (sign == 0 || (digits != 1 && digits != 2 && digits != 4)) return std::nullopt;
  const int hours = next.take_digits(std::min<std::size_t>(digits, 2));
  int minutes = 0;
  const bool has_minutes =
      (digits == 4 || (TimeCursor::is_digit(next.peek(1)) && next.take(':'))) &&
      next.take_number(2, 2, minutes);
  if ((needs_minutes && !has_minutes) || hours > 18 || minutes > 59) return std::nullopt;
  in = next;
  return (sign == '-' ? -60 : 60) * (60 * hours + minutes);
}

std::optional<int> hours_of_zone_name(std::string_view name, bool in_mail) {
  constexpr std::array<std::pair<std::string_view, int>, 17> zones{{{"Z", 0},
                                                                    {"UTC", 0},
                                                                    {"GMT", 0},
                                                                    {"UT", 0},
                                                                    {"EST", -5},
                                                                    {"EDT", -4},
                                                                    {"CDT", -5},
                                                                    {"MST", -7},
                                                                    {"MDT", -6},
                                                                    {"PST", -8},
                                                                    {"PDT", -7},
                                                                    {"CET", 1},
                                                                    {"CEST", 2},
                                                                    {"EET", 2},
                                                                    {"EEST", 3},
                                                                    {"JST", 9},
                                                                    {"KST", 9}}};
  for (const auto& [known, hours] : zones) {
    if (known == name) return hours;
  }
  return in_mail && name == "CST" ? std::optional(-6) : std::nullopt;
}

}  // namespace

std::optional<int> take_month_name(TimeCursor& in) {
  constexpr std::array<std::string_view, 12> months{
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december"};
  return take_calendar_name(in, months);
}

void skip_weekday(TimeCursor& in) {
  constexpr std::array<std::string_view, 7> weekdays{"monday", "tuesday",  "wednesday", "thursday",
                                                     "friday", "saturday", "sunday"};
  if (!take_calendar_name(in, weekdays)) return;
  in.take(',');
  in.take_spaces();
}

std::optional<TimeOfDay> take_time_of_day(TimeCursor& in) {
  TimeCursor next = in;
  int hour = 0;
  int minute = 0;
  int second = 0;
  if (!next.take_number(1, 2, hour)) return std::nullopt;
  const char separator = next.take_any(":.");
  if (separator == 0 || !next.take_number(2, 2, minute)) return std::nullopt;
  const bool has_seconds = TimeCursor::is_digit(next.peek(1)) && next.take(separator);
  if (has_seconds ? !next.take_number(1, 2, second) : separator == '.') return std::nullopt;
  if (has_seconds) skip_fraction(next);
  const auto time = checked_time_of_day(apply_am_or_pm(next, hour), minute, second, has_seconds);
  if (time) in = next;
  return time;
}

std::optional<TimeOfDay> take_compact_time_of_day(TimeCursor& in) {
  TimeCursor next = in;
  const std::size_t digits = next.digits_ahead().size();
  if (digits != 4 && digits != 6) return std::nullopt;
  const int hour = next.take_digits(2);
  const int minute = next.take_digits(2);
  const auto time = checked_time_of_day(hour, minute, next.take_digits(digits - 4), digits == 6);
  skip_fraction(next);
  if (time) in = next;
  return time;
}

std::optional<int> take_zone(TimeCursor& in, bool in_mail) {
  TimeCursor next = in;
  const bool spaced = next.take(' ');
  const std::string_view name = next.letters_ahead();
  std::optional<int> offset;
  if (name.empty()) {
    offset = take_offset(next, spaced);
  } else if (const auto hours = hours_of_zone_name(name, in_mail)) {
    next.skip(name.size());
    offset = *hours != 0 ? 3600 * *hours : take_offset(next, false).value_or(0);  // as in GMT+1
  }
  if (offset) in = next;
  return offset;
}

}  // namespace tfidf
