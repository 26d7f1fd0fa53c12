// A library's parser is of no use here: it would have to try each form in turn, at each word of
// each line. A function for a whole form may leave `in` and `parts` changed when it fails.
#include "times/usual_forms.hpp"

#include <algorithm>
#include <charconv>

#include "times/calendar.hpp"

namespace tfidf {
namespace {

/// Takes one of the separators, or what loggers put between any date and its time of day, and
/// then that time. Otherwise it takes nothing.
bool take_clock_after(TimeCursor& in, std::string_view separators, TimeParts& parts) {
  TimeCursor next = in;
  if (const char separator = next.take_any(separators)) {
    next.take_spaces();
    if (take_clock(next, parts) || (separator == 'T' && take_compact_clock(next, parts))) {
      in = next;
      return true;
    }
  }
  for (const std::string_view joint :
       {"\t", ", ", " - ", " | ", "|", "][", "] [", " at ", " @ ", " time="}) {
    next = in;
    if (next.take(joint) && take_clock(next, parts)) {
      in = next;
      return true;
    }
  }
  return false;
}

/// A date alone would be wrong if a time of day that was not understood follows it closely.
void flag_unread_clock(TimeCursor& in, TimeParts& parts) {
  constexpr std::size_t longest_joint = 10;
  const std::size_t joint = in.rest().substr(0, longest_joint + 1).find_first_of("0123456789");
  if (joint == std::string_view::npos || joint == 0) return;
  TimeCursor next = in;
  next.skip(joint);
  TimeParts clock;
  const bool is_iso = joint == 1 && in.peek() == 'T';
  const bool is_broken = joint == 1 && next.peek(next.digits_ahead().size()) == ':';
  if (!(take_clock(next, clock) && clock.has_seconds) && !is_iso && !is_broken) return;
  next.skip(std::min(next.rest().find_first_not_of("0123456789:-"), next.rest().size()));
  in = next;
  parts.flaw = StampFlaw::unknown_form;
}

/// Likewise for a time of day that is joined to an offset which no zone has.
void flag_unread_offset(TimeCursor& in, TimeParts& parts) {
  if (!TimeCursor::is_digit(in.peek(1)) || !in.take('+')) return;
  in.skip(std::min(in.rest().find_first_not_of("0123456789:"), in.rest().size()));
  parts.flaw = StampFlaw::unknown_zone;
}

void take_clock_and_zone(TimeCursor& in, std::string_view separators, TimeParts& parts) {
  if (parts.has_clock) return;  // it came before the date
  if (take_clock_after(in, separators, parts)) {
    if (!take_zone(in, parts)) flag_unread_offset(in, parts);
  } else {
    flag_unread_clock(in, parts);
  }
}

/// Takes a month's name. A word that may be one in another language is taken too, with a flaw.
bool take_possible_month(TimeCursor& in, const MonthNames& local, TimeParts& parts,
                         std::string_view& unknown) {
  if (take_month_name(in, local, parts)) return true;
  unknown = in.word_ahead();
  if (unknown.size() < 3) return false;
  in.skip(unknown.size());
  in.take('.');
  return true;
}

/// Call it last, because it is slow, and only a whole stamp proves that the word is a month.
bool accept_month(std::string_view unknown, TimeParts& parts) {
  if (unknown.empty()) return true;
  parts.flaw = StampFlaw::foreign_month;
  return parts.has_seconds && is_month_in_any_language(unknown);
}

void skip_day_suffix(TimeCursor& in) {
  const std::string_view word = in.letters_ahead();
  if (word == "st" || word == "nd" || word == "rd" || word == "th") in.skip(2);
}

/// "20260302T140500", "20260302-14:05:00", or in a field "20260302" and "20260302140500".
bool take_compact_date(TimeCursor& in, TimeContext context, TimeParts& parts) {
  const std::size_t digits = in.digits_ahead().size();
  const bool has_clock = digits == 12 || digits == 14 || digits == 17 || digits == 20;
  if (digits != 8 && !(context == TimeContext::field && has_clock)) return false;
  parts.year = in.take_digits(4);
  parts.month = in.take_digits(2);
  parts.day = in.take_digits(2);
  if (parts.year < 1900 || parts.year > 2099 || !midnight_of(parts.year, parts.month, parts.day)) {
    return false;
  }
  if (digits == 8) {
    TimeCursor next = in;
    const bool has_six_digits = next.take_any(" _-") != 0 && next.digits_ahead().size() == 6;
    if (!has_six_digits) {
      take_clock_and_zone(in, "T _-t,", parts);
      return parts.has_clock || context == TimeContext::field;
    }
    in = next;
  }
  take_compact_clock(in, parts);
  take_zone(in, parts);
  return true;
}

/// "2026-03-02T14:05:00Z", "2026/03/02 14:05:00", "2026-Mar-02 14:05:00" or "2026年3月2日 14:05".
bool take_year_first(TimeCursor& in, TimeContext context, const MonthNames& local,
                     TimeParts& parts) {
  parts.year = in.take_digits(4);
  const char separator = in.take_any("-/. :");
  if (separator == 0) {
    if (!in.take("年") || !in.take_number(1, 2, parts.month) || !in.take("月") ||
        !in.take_number(1, 2, parts.day) || !in.take("日")) {
      return false;
    }
    if (!parts.has_clock && take_clock(in, parts)) take_zone(in, parts);
  } else {
    const bool has_month = (separator != ' ' && in.take_number(1, 2, parts.month)) ||
                           take_month_name(in, local, parts);
    if (!has_month || !in.take(separator)) return false;
    if (separator == ' ') in.take_spaces();
    if (!in.take_number(1, 2, parts.day)) return false;
  }
  // In "1234 Mar  2 14:05:00" the number is no year. Colons are those of a camera's Exif data.
  if ((separator == ' ' || separator == ':') && (parts.year < 1970 || parts.year > 2099))
    return false;
  take_clock_and_zone(in, "T _-t,:", parts);
  if (parts.month == 0 && parts.day == 0) return false;  // MySQL's way to write no time
  if (parts.has_clock || context == TimeContext::field) return true;
  if (parts.flaw != StampFlaw::none) return true;
  return (separator == '-' || separator == 0) && midnight_of(parts.year, parts.month, parts.day);
}

/// Mail's "2 Mar 2026 14:05:00 +0100", Apache's "02/Mar/2026:14:05:00 +0100" or "02-Mar-2026".
bool take_day_first(TimeCursor& in, const MonthNames& local, TimeParts& parts) {
  if (!in.take_number(1, 2, parts.day)) return false;
  skip_day_suffix(in);
  const char separator = in.take(". ") ? ' ' : in.take_any(" /-");
  std::string_view unknown;
  if (separator == 0 || !take_possible_month(in, local, parts, unknown)) return false;
  if (separator == ' ') in.take(',');
  if (!in.take(separator)) return false;
  parts.is_mail = separator == ' ';
  if (in.take_number(4, 4, parts.year)) {
    take_clock_and_zone(in, " :", parts);
  } else if (separator == ' ' && !parts.has_clock && take_clock(in, parts)) {
    take_zone(in, parts);
    if (!parts.has_seconds) return false;
  } else {
    if (!in.take_number(2, 2, parts.year)) return false;
    take_clock_and_zone(in, " :", parts);
    if (!parts.has_clock) return false;
    parts.year += parts.year < 50 ? 2000 : 1900;  // the rule of RFC 5322
    // Only a zone shows that this is mail's form, or Apache's, and not one with the year first.
    if (!parts.offset && parts.zone_name.empty()) parts.flaw = StampFlaw::ambiguous_order;
  }
  return accept_month(unknown, parts);
}

/// Takes " 2026", but not the start of a host such as 2001:db8::1.
bool take_last_year(TimeCursor& in, TimeParts& parts) {
  TimeCursor next = in;
  int year = 0;
  if (!next.take(' ') || !next.take_number(4, 4, year)) return false;
  // After a time of day, a number is more often something else.
  if (year < (parts.has_clock ? 1970 : 1000) || year > 2099) return false;
  const bool joined = std::string_view(":.-_").find(next.peek()) != std::string_view::npos;
  const char after = next.peek(joined ? 1 : 0);
  if (TimeCursor::is_letter(after) || TimeCursor::is_digit(after)) return false;
  parts.year = year;
  in = next;
  return true;
}

/// `date` writes a zone between the time of day and the year, so a word in capitals there is one.
void take_unlisted_zone_and_year(TimeCursor& in, TimeParts& parts) {
  TimeCursor next = in;
  if (!next.take(' ')) return;
  const std::string_view name = next.letters_ahead();
  if (name.size() < 3 || name.size() > 5 || std::ranges::max(name) > 'Z') return;
  next.skip(name.size());
  if (!take_last_year(next, parts)) return;
  parts.zone_name = name;
  in = next;
}

/// Syslog's "Mar  2 14:05:00", Twitter's "Mar 02 14:05:00 +0000 2026" or "Mar 2, 2026 2:05:00 PM".
bool take_month_first(TimeCursor& in, const MonthNames& local, bool after_weekday,
                      TimeParts& parts) {
  std::string_view unknown;
  if (!take_possible_month(in, local, parts, unknown) || !in.take_spaces() ||
      !in.take_number(1, 2, parts.day)) {
    return false;
  }
  skip_day_suffix(in);
  in.take(',');
  bool has_year = take_last_year(in, parts);
  take_clock_and_zone(in, " ,", parts);
  if (!has_year && !take_last_year(in, parts) && after_weekday) {
    take_unlisted_zone_and_year(in, parts);
  }
  has_year = parts.year != TimeParts::no_year;
  // "Mar 2 14:05:00 2026 +0100", as git writes it.
  if (has_year && parts.has_clock && !parts.offset && parts.zone_name.empty()) take_zone(in, parts);
  return (has_year || parts.has_seconds) && accept_month(unknown, parts);
}

/// "I0314 14:05:09.923933" or "I20260314 14:05:09.923933". The letter is the severity.
bool take_klog_time(TimeCursor& in, TimeParts& parts) {
  if (in.take_any("IWEF") == 0) return false;
  const std::size_t digits = in.digits_ahead().size();
  if (digits != 4 && digits != 8) return false;
  if (digits == 8) parts.year = in.take_digits(4);
  parts.month = in.take_digits(2);
  parts.day = in.take_digits(2);
  return in.take(' ') && take_clock(in, parts) && parts.has_seconds;
}

/// A date of numbers alone that does not start with its year. Only Android's "03-17 16:13:38.811"
/// has a sure order. Even 25/04/2026 is refused, or else a log would be read on some days only.
bool take_numeric_date(TimeCursor& in, TimeParts& parts) {
  const TimeCursor start = in;
  if (!in.take_number(1, 2, parts.month)) return false;
  const char separator = in.take_any("/.-");
  if (separator == 0 || !in.take_number(1, 2, parts.day)) return false;
  parts.flaw = StampFlaw::ambiguous_order;
  if (!in.take(separator)) {
    constexpr std::size_t android_size = std::string_view("03-17 16:13:38.811").size();
    if (in.since(start).size() != 5 || !in.take(' ') || !take_clock(in, parts)) return false;
    if (separator == '-' && in.since(start).size() >= android_size && start.peek(14) == '.') {
      parts.flaw = StampFlaw::none;
      take_zone(in, parts);
    }
    return parts.has_seconds;
  }
  const std::size_t year_digits = in.digits_ahead().size();
  if (year_digits != 2 && year_digits != 4) return false;
  in.skip(year_digits);
  return parts.has_clock || take_clock_after(in, " ,T-:", parts) || year_digits == 4 ||
         separator == '/';
}

/// "081109 203615", in which any of the three first numbers may be the year.
bool take_six_digit_date(TimeCursor& in, TimeParts& parts) {
  in.skip(2);
  const int month = in.take_digits(2);
  const int day = in.take_digits(2);
  parts.flaw = StampFlaw::ambiguous_order;
  return month >= 1 && month <= 12 && day >= 1 && day <= 31 && in.take_spaces() &&
         (take_clock(in, parts) || take_compact_clock(in, parts)) && parts.has_seconds &&
         parts.hour < 24 && parts.minute < 60 && parts.second < 60;
}

/// Runs `take` on copies, and keeps them if it succeeds.
template <class Take>
bool attempt_form(TimeCursor& in, TimeParts& parts, Take take) {
  TimeCursor next = in;
  TimeParts more = parts;
  if (!take(next, more)) return false;
  in = next;
  parts = more;
  return true;
}

/// `parts` may have a time of day already.
bool take_date(TimeCursor& in, TimeContext context, const MonthNames& local, TimeParts& parts) {
  const auto take = [&](bool after_weekday, TimeCursor& next, TimeParts& more) {
    const std::size_t digits = next.digits_ahead().size();
    if (digits == 0) return take_month_first(next, local, after_weekday, more);
    if (digits == 4) return take_year_first(next, context, local, more);
    if (digits == 6) return take_six_digit_date(next, more);
    if (digits > 2) return take_compact_date(next, context, more);
    return TimeCursor::is_digit(next.peek(digits + 1)) ? take_numeric_date(next, more)
                                                       : take_day_first(next, local, more);
  };
  // The weekday goes last, because "mar" is Tuesday in some languages and March in others.
  return attempt_form(in, parts, [&](auto& next, auto& more) { return take(false, next, more); }) ||
         attempt_form(in, parts, [&](auto& next, auto& more) {
           return skip_weekday(next) && take(true, next, more);
         });
}

/// "14:05:09 2026-03-02", "2:05 PM - 2 Mar 2026", or a time of day with no date.
bool take_clock_first(TimeCursor& in, TimeContext context, const MonthNames& local,
                      TimeParts& parts) {
  if (!take_clock(in, parts) || parts.hour > 24 || parts.minute > 59) return false;
  if (in.peek() == ':' && TimeCursor::is_digit(in.peek(1))) return false;  // an address
  take_zone(in, parts);
  const bool has_date = attempt_form(in, parts, [&](TimeCursor& next, TimeParts& more) {
    const bool joined = next.take(" - ") || next.take(" · ") || next.take(", ") ||
                        next.take(" on ") || next.take_spaces();
    if (!joined || !take_date(next, context, local, more)) return false;
    // A date that has its own time of day is another stamp.
    TimeParts own;
    if (take_clock_after(next, "T :", own)) return false;
    if (!more.offset && more.zone_name.empty()) take_zone(next, more);
    return true;
  });
  if (!has_date) parts.flaw = StampFlaw::no_date;
  return has_date || parts.has_seconds;
}

}  // namespace

bool take_usual_form(TimeCursor& in, TimeContext context, const MonthNames& local,
                     TimeParts& parts) {
  const bool is_digit = TimeCursor::is_digit(in.peek());
  if (!is_digit && TimeCursor::is_digit(in.peek(1))) return attempt_form(in, parts, take_klog_time);
  if (is_digit && (in.peek(1) == ':' || (in.peek(2) == ':' && TimeCursor::is_digit(in.peek(1))))) {
    return attempt_form(in, parts, [&](TimeCursor& next, TimeParts& more) {
      return take_clock_first(next, context, local, more);
    });
  }
  return take_date(in, context, local, parts);
}

void set_instant(std::int64_t instant, TimeParts& parts) {
  const auto date = date_of(instant);
  const auto second = static_cast<int>(instant - round_down(instant, seconds_per_day));
  parts.year = static_cast<int>(date.year());
  parts.month = static_cast<int>(static_cast<unsigned>(date.month()));
  parts.day = static_cast<int>(static_cast<unsigned>(date.day()));
  parts.hour = second / 3600;
  parts.minute = second / 60 % 60;
  parts.second = second % 60;
  parts.has_clock = parts.has_seconds = true;
  parts.offset = 0;
}

bool take_epoch(TimeCursor& in, TimeParts& parts) {
  const std::string_view text = in.rest();
  const char* const end = text.data() + text.size();
  std::uint64_t count = 0;
  const auto whole = std::from_chars(text.data(), end, count);
  if (whole.ec != std::errc()) return false;
  TimeCursor next = in;
  next.skip(whole.ptr - text.data());
  TimeParts fraction;
  if (next.peek() == '.') take_fraction(next, fraction);
  if (next.peek() == 'e' || next.peek() == 'E') {
    double real = 0;
    next = in;
    next.skip(std::from_chars(text.data(), end, real).ptr - text.data());
    count = real < 1e19 ? static_cast<std::uint64_t>(real) : 0;
    fraction = {};
  }
  if (count < 100'000'000) return false;
  auto nanoseconds = static_cast<std::uint64_t>(fraction.nanoseconds);
  for (; count >= 100'000'000'000; count /= 1000) {
    nanoseconds = count % 1000 * 1'000'000 + nanoseconds / 1000;
  }
  set_instant(static_cast<std::int64_t>(count), parts);
  parts.nanoseconds = static_cast<int>(nanoseconds);
  // A number that gives a year so far off counts in some other unit, or from some other day.
  if (parts.year >= 2200) parts.flaw = StampFlaw::unknown_form;
  in = next;
  return true;
}

}  // namespace tfidf
