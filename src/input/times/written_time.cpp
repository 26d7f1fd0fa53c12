// strptime is of no use here: it would have to try each form in turn, at each word of each line.
#include "input/times/written_time.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "input/times/calendar.hpp"
#include "input/times/time_parts.hpp"
#include "support/error.hpp"

namespace tfidf {
namespace {

using MaybeTime = std::optional<WrittenTime>;

/// Where a time is sought. In a line, a form must be more distinctive to count.
enum class TimeContext { field, line };

MaybeTime assemble_time(int year, int month, int day, const std::optional<TimeOfDay>& time,
                        std::optional<int> offset) {
  const auto midnight = midnight_of(year, month, day);
  if (!midnight) return std::nullopt;
  return WrittenTime{*midnight + (time ? time->seconds : 0), offset};
}

/// What loggers put between any form of date and its time of day.
std::optional<TimeOfDay> take_time_set_apart(TimeCursor& in) {
  for (const std::string_view joint : {"\t", ", ", " - ", " | ", "|", "][", "] [", " at "}) {
    TimeCursor next = in;
    if (!next.take(joint)) continue;
    const auto time = take_time_of_day(next);
    if (time) in = next;
    return time;
  }
  return std::nullopt;
}

/// Takes one of the separators and a time of day, or nothing.
std::optional<TimeOfDay> take_time_after(TimeCursor& in, std::string_view separators) {
  TimeCursor next = in;
  const char separator = next.take_any(separators);
  if (separator == 0) return take_time_set_apart(in);
  next.take_spaces();
  auto time = take_time_of_day(next);
  if (!time && separator == 'T') time = take_compact_time_of_day(next);
  if (!time) return take_time_set_apart(in);
  in = next;
  return time;
}

/// Whether what follows a date is meant as its time of day, so that the date alone would be wrong.
bool has_broken_time(TimeCursor in) {
  const char separator = in.take_any("T ");
  const std::size_t digits = in.digits_ahead().size();
  return separator != 0 && digits > 0 && (separator == 'T' || in.peek(digits) == ':');
}

/// "2026-03-02T14:05:00Z", "2026/03/02 14:05:00" or "20260302T140500".
MaybeTime take_year_first(TimeCursor& in, TimeContext context) {
  const std::size_t digits = in.digits_ahead().size();
  const bool compact =
      digits == 8 || (context == TimeContext::field && (digits == 12 || digits == 14));
  if (digits != 4 && !compact) return std::nullopt;
  const int year = in.take_digits(4);
  int month = 0;
  int day = 0;
  char separator = 0;
  if (compact) {
    if (year / 100 != 19 && year / 100 != 20) return std::nullopt;
    month = in.take_digits(2);
    day = in.take_digits(2);
  } else {
    separator = in.take_any("-/.");
    if (separator == 0 || !in.take_number(1, 2, month) || !in.take(separator) ||
        !in.take_number(1, 2, day)) {
      return std::nullopt;
    }
  }
  const auto time = digits > 8 ? take_compact_time_of_day(in) : take_time_after(in, "T _-t,");
  if (!time && (has_broken_time(in) || (context == TimeContext::line && separator != '-'))) {
    return std::nullopt;
  }
  return assemble_time(year, month, day, time, time ? take_zone(in) : std::nullopt);
}

/// Mail's "2 Mar 2026 14:05:00 +0100", Apache's "02/Mar/2026:14:05:00 +0100" or "02-Mar-2026".
MaybeTime take_day_first(TimeCursor& in) {
  int day = 0;
  int year = 0;
  if (!in.take_number(1, 2, day)) return std::nullopt;
  const char separator = in.take_any(" /-");
  const auto month = separator != 0 ? take_month_name(in) : std::nullopt;
  if (!month || !in.take(separator) || !in.take_number(4, 4, year)) return std::nullopt;
  const auto time = take_time_after(in, " :");
  if (!time && has_broken_time(in)) return std::nullopt;
  return assemble_time(year, *month, day, time, time ? take_zone(in, true) : std::nullopt);
}

/// Takes " 2026", but not the start of a host such as 2001:db8::1. It passes over a zone's name
/// that `take_zone` does not know, since `date` writes that of $TZ there.
std::optional<int> take_last_year(TimeCursor& in) {
  TimeCursor next = in;
  if (!next.take(' ')) return std::nullopt;
  const std::string_view name = next.letters_ahead();
  if (name.ends_with('T') && name.size() <= 5 && next.peek(name.size()) == ' ') {
    next.skip(name.size() + 1);
  }
  int year = 0;
  if (!next.take_number(4, 4, year) || year < 1970 || year > 2099) return std::nullopt;
  const auto is_in_name = [](char byte) {
    return TimeCursor::is_letter(byte) || TimeCursor::is_digit(byte);
  };
  const bool joined = std::string_view(":.-_").find(next.peek()) != std::string_view::npos;
  if (is_in_name(next.peek(joined ? 1 : 0))) return std::nullopt;
  in = next;
  return year;
}

/// Syslog's "Mar  2 14:05:00", Twitter's "Mar 02 14:05:00 +0000 2026" or "Mar 2, 2026 2:05:00 PM".
MaybeTime take_month_first(TimeCursor& in) {
  const auto month = take_month_name(in);
  int day = 0;
  if (!month || !in.take_spaces() || !in.take_number(1, 2, day)) return std::nullopt;
  in.take(',');
  std::optional<int> year = take_last_year(in);
  const auto time = take_time_after(in, " ,");
  if (!time && has_broken_time(in)) return std::nullopt;
  const auto offset = time ? take_zone(in) : std::nullopt;
  if (!year) year = take_last_year(in);
  if (!year && !(time && time->has_seconds)) return std::nullopt;
  MaybeTime written =
      assemble_time(year.value_or(WrittenTime::stand_in_year), *month, day, time, offset);
  if (written) written->has_year = year.has_value();
  return written;
}

/// Seconds, milliseconds, microseconds or nanoseconds, whichever gives a year from 1973 to 5138.
MaybeTime take_epoch(TimeCursor& in) {
  const std::string_view text = in.rest();
  const char* const end = text.data() + text.size();
  std::uint64_t count = 0;
  double real = 0;
  const auto whole = std::from_chars(text.data(), end, count);
  if (whole.ec != std::errc()) return std::nullopt;
  const char* last = whole.ptr;
  if (last != end && (*last == '.' || *last == 'e' || *last == 'E')) {
    last = std::from_chars(text.data(), end, real).ptr;
    if (std::any_of(whole.ptr, last, TimeCursor::is_letter)) {
      count = real < 1e19 ? static_cast<std::uint64_t>(real) : 0;
    }
  }
  if (count < 100'000'000) return std::nullopt;
  while (count >= 100'000'000'000) count /= 1000;
  in.skip(last - text.data());
  return WrittenTime{static_cast<std::int64_t>(count), 0};
}

/// In a line, a long number is usually an id. It is a time only if it falls in 2001 to 2033, and
/// comes before all words or after a key such as `ts=`.
bool is_epoch_in_line(std::string_view before, std::string_view digits, bool after_words) {
  if (digits.size() < 10 || digits.size() > 19 || digits.size() % 3 != 1 || digits[0] != '1') {
    return false;
  }
  if (!after_words) return true;
  before = before.substr(0, before.find_last_not_of("\"=:( ") + 1);
  constexpr std::array<std::string_view, 4> keys{"ts", "time", "timestamp", "audit"};
  return std::ranges::any_of(keys, [&](std::string_view key) {
    return before.ends_with(key) && TimeCursor::starts_token(before, before.size() - key.size());
  });
}

/// `stands_out` says that the text is where a date is expected, so it needs no time of day.
void refuse_ambiguous_date(const TimeCursor& start, bool stands_out) {
  TimeCursor in = start;
  int number = 0;
  if (!in.take_number(1, 2, number)) return;
  const char separator = in.take_any("/.-");
  if (separator == 0 || !in.take_number(1, 2, number) || !in.take(separator)) return;
  const std::size_t year_digits = in.digits_ahead().size();
  if (year_digits != 2 && year_digits != 4) return;
  in.skip(year_digits);
  const std::string_view date = start.rest().substr(0, start.rest().size() - in.rest().size());
  const bool has_time = take_time_after(in, " ,T-:").has_value();
  if (!has_time && !(stands_out && (year_digits == 4 || separator == '/'))) return;
  fail(
      "the order of day, month and year in {0} is ambiguous; give it with --time-format, such as "
      "'%d{1}%m{1}%{2}{3}'",
      date, separator, year_digits == 4 ? 'Y' : 'y', has_time ? " %H:%M:%S" : "");
}

/// Tries the forms that have a date, and moves `in` past the one that fits.
MaybeTime take_dated_time(TimeCursor& in, TimeContext context) {
  TimeCursor next = in;
  const std::size_t digits = in.digits_ahead().size();
  const MaybeTime time = digits == 0   ? take_month_first(next)
                         : digits <= 2 ? take_day_first(next)
                                       : take_year_first(next, context);
  if (time) in = next;
  return time;
}

}  // namespace

std::optional<WrittenTime> parse_time(std::string_view value) {
  TimeCursor in(value);
  in.take_spaces();
  skip_weekday(in);
  MaybeTime time = take_dated_time(in, TimeContext::field);
  if (!time) {
    refuse_ambiguous_date(in, true);
    time = take_epoch(in);
  }
  in.take_spaces();
  // A zone's name may follow its offset, as in "+0100 (CET)", "+01:00[Europe/Paris]" or "+0100
  // CET".
  const bool has_name = in.take_any("([") != 0 || in.letters_ahead() == in.rest();
  return in.rest().empty() || (time && time->offset && has_name) ? time : std::nullopt;
}

std::optional<WrittenTime> find_time(std::string_view line) {
  bool after_words = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const bool is_digit = TimeCursor::is_digit(line[at]);
    const bool is_capital = line[at] >= 'A' && line[at] <= 'Z';
    if ((is_digit || is_capital) && TimeCursor::starts_token(line, at)) {
      TimeCursor in(line.substr(at));
      if (const MaybeTime time = take_dated_time(in, TimeContext::line)) return time;
      if (is_epoch_in_line(line.substr(0, at), in.digits_ahead(), after_words)) {
        TimeCursor digits(in.digits_ahead());
        return take_epoch(digits);
      }
      // The end of an address such as 10.1.2.30 is no date.
      if (at == 0 || line[at - 1] != '.') refuse_ambiguous_date(in, !after_words);
    }
    after_words = after_words || TimeCursor::is_letter(line[at]);
  }
  return std::nullopt;
}

}  // namespace tfidf
