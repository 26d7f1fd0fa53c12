#include "times/time_parts.hpp"

#include <algorithm>

#include "times/time_names.hpp"

namespace tfidf {
namespace {

/// After a space, a signed number is a zone only if it is written like one: "+03" or "-0500", and
/// not "-5", "-12" or "+10%".
bool take_offset_after_space(TimeCursor& in, TimeParts& parts) {
  TimeCursor next = in;
  TimeParts zone;
  if (!take_offset(next, zone)) return false;
  const std::size_t size = next.since(in).size();
  const bool goes_on = TimeCursor::is_letter(next.peek()) || next.peek() == '%' ||
                       (next.peek() == '.' && TimeCursor::is_digit(next.peek(1)));
  const int hours = zone.offset.value_or(0) / 3600;
  if (size < 3 || (size == 3 && (goes_on || hours < -11 || hours > 14))) return false;
  parts.offset = zone.offset;
  in = next;
  return true;
}

}  // namespace

bool take_month_name(TimeCursor& in, const MonthNames& local, TimeParts& parts) {
  const std::string_view word = in.word_ahead();
  int month = local.empty() ? 0 : local.find(word);
  if (month == 0) month = english_month(word);
  if (month == 0) return false;
  parts.month = month;
  in.skip(word.size());
  if (!TimeCursor::is_digit(in.peek(1))) in.take('.');
  return true;
}

bool skip_weekday(TimeCursor& in) {
  const std::string_view word = in.letters_ahead();
  if (english_weekday(word) == 0) return false;
  in.skip(word.size());
  in.take(',');
  in.take_spaces();
  return true;
}

void take_fraction_digits(TimeCursor& in, TimeParts& parts) {
  const std::size_t digits = in.digits_ahead().size();
  const std::size_t used = std::min<std::size_t>(digits, 9);
  parts.nanoseconds = in.take_digits(used);
  for (std::size_t place = used; place < 9; ++place) parts.nanoseconds *= 10;
  in.skip(digits - used);
}

bool take_fraction(TimeCursor& in, TimeParts& parts) {
  if (!TimeCursor::is_digit(in.peek(1)) || in.take_any(".,") == 0) return false;
  take_fraction_digits(in, parts);
  return true;
}

std::optional<bool> take_half_day(TimeCursor& in) {
  TimeCursor next = in;
  // Java, browsers and macOS write a no-break space here.
  if (!next.take(' ') && !next.take("\u202f")) next.take("\u00a0");
  const bool is_pm = next.take_any("pP") != 0;
  if (!is_pm && next.take_any("aA") == 0) return std::nullopt;
  const bool has_dots = next.take('.');
  if (has_dots) next.take(' ');
  if (next.take_any("mM") == 0) return std::nullopt;
  if (has_dots) next.take('.');
  if (!next.letters_ahead().empty()) return std::nullopt;
  in = next;
  return is_pm;
}

void apply_half_day(bool is_pm, TimeParts& parts) {
  if (parts.hour <= 12) parts.hour = parts.hour % 12 + (is_pm ? 12 : 0);
}

[[gnu::flatten]] bool take_clock(TimeCursor& in, TimeParts& parts) {
  TimeCursor next = in;
  int hour = 0;
  int minute = 0;
  int second = 0;
  if (!next.take_number(1, 2, hour)) return false;
  const char separator = next.take_any(":.");
  const bool short_minute = !TimeCursor::is_digit(next.peek(1));
  if (separator == 0 || !next.take_number(separator == ':' ? 1 : 2, 2, minute)) return false;
  const bool has_seconds = TimeCursor::is_digit(next.peek(1)) && next.take(separator);
  if (has_seconds ? !next.take_number(1, 2, second) : separator == '.' || short_minute)
    return false;
  parts.hour = hour;
  parts.minute = minute;
  parts.second = second;
  parts.has_clock = true;
  parts.has_seconds = has_seconds;
  if (has_seconds && !take_fraction(next, parts)) {
    // Some loggers put a colon before the milliseconds, and do not pad them.
    TimeCursor after = next;
    if (int count = 0; after.take(':') && after.take_number(1, 3, count)) {
      parts.nanoseconds = count * 1'000'000;
      next = after;
    }
  }
  if (const auto is_pm = take_half_day(next)) apply_half_day(*is_pm, parts);
  in = next;
  return true;
}

bool take_compact_clock(TimeCursor& in, TimeParts& parts) {
  const std::size_t digits = in.digits_ahead().size();
  if (digits != 4 && digits != 6 && digits != 9 && digits != 12) return false;
  parts.hour = in.take_digits(2);
  parts.minute = in.take_digits(2);
  parts.has_clock = true;
  parts.has_seconds = digits > 4;
  if (!parts.has_seconds) return true;
  parts.second = in.take_digits(2);
  if (digits > 6) {
    take_fraction_digits(in, parts);
  } else {
    take_fraction(in, parts);
  }
  return true;
}

bool take_offset(TimeCursor& in, TimeParts& parts) {
  TimeCursor next = in;
  const char sign = next.take_any("+-");
  if (sign == 0) return false;
  const std::size_t digits = next.digits_ahead().size();
  if (digits != 1 && digits != 2 && digits != 4) return false;
  const int hours = next.take_digits(std::min<std::size_t>(digits, 2));
  int minutes = 0;
  const bool has_minutes = digits == 4 || (TimeCursor::is_digit(next.peek(1)) && next.take(':'));
  if ((has_minutes && !next.take_number(2, 2, minutes)) || hours > 18 || minutes > 59) return false;
  // In "10:00:00-11:00:00" the dash starts a second time.
  if (sign == '-' && next.peek() == ':' && TimeCursor::is_digit(next.peek(1))) return false;
  in = next;
  parts.offset = (sign == '-' ? -60 : 60) * (60 * hours + minutes);
  return true;
}

bool take_zone(TimeCursor& in, TimeParts& parts) {
  TimeCursor next = in;
  const bool spaced = next.take(' ');
  const std::string_view word = next.letters_ahead();
  if (word.empty()) {
    if (!(spaced ? take_offset_after_space(next, parts) : take_offset(next, parts))) return false;
  } else {
    const ZoneName* const name = find_zone_name(word == "z" && !spaced ? "Z" : word);
    if (name == nullptr) return false;
    next.skip(word.size());
    if (next.peek() == '_' || next.peek() == '=' || TimeCursor::is_digit(next.peek())) return false;
    if (word.size() == 1 || word == "UTC" || word == "GMT" || word == "UT") {
      parts.offset = 0;
      if (word.size() > 1) take_offset(next, parts);  // as in GMT+1
    } else {
      parts.zone_name = word;
    }
    // An offset after a name says what it means, as in "CST +0800".
    TimeCursor after = next;
    if (word.size() > 1 && after.take(' ') && TimeCursor::is_digit(after.peek(4)) &&
        take_offset_after_space(after, parts)) {
      next = after;
    }
  }
  in = next;
  return true;
}

}  // namespace tfidf
