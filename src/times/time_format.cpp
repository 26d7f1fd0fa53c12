#include "times/time_format.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

#include "support/error.hpp"
#include "support/text.hpp"
#include "times/calendar.hpp"
#include "times/time_names.hpp"
#include "times/usual_forms.hpp"

namespace tfidf {
namespace {

/// The codes that mean the same as `code`. Empty if it is not a code.
std::string simplest_codes(char code) {
  constexpr std::pair<char, std::string_view> synonyms[] = {
      {'A', "%a"},          {'B', "%b"},       {'c', "%a %b %d %H:%M:%S %Y"},
      {'D', "%m/%d/%y"},    {'e', "%d"},       {'F', "%Y-%m-%d"},
      {'h', "%b"},          {'k', "%H"},       {'l', "%I"},
      {'n', " "},           {'P', "%p"},       {'R', "%H:%M"},
      {'r', "%I:%M:%S %p"}, {'T', "%H:%M:%S"}, {'t', " "},
      {'X', "%H:%M:%S"},    {'x', "%m/%d/%y"}};
  for (const auto& [synonym, codes] : synonyms) {
    if (synonym == code) return std::string(codes);
  }
  const bool is_simple =
      std::string_view("%abCdfgGHIjmMpsSuUVwWyYzZ").find(code) != std::string_view::npos;
  return is_simple ? std::string{'%', code} : std::string();
}

/// The fields that give a date or an hour only together with others.
struct IndirectFields {
  std::optional<int> century;
  std::optional<int> day_of_year;
  std::optional<int> week;
  char week_code = 0;
  std::optional<int> weekday;  ///< 0 or 7 for Sunday
  std::optional<bool> is_pm;
  bool has_day = false;
};

/// Digits need not end after `most`, since a format may put nothing between its numbers.
bool take_field(TimeCursor& in, std::size_t least, std::size_t most, int& number) {
  in.take_spaces();
  const std::size_t digits = std::min(in.digits_ahead().size(), most);
  if (digits < least) return false;
  number = in.take_digits(digits);
  return true;
}

bool take_seconds_since_1970(TimeCursor& in, TimeParts& parts) {
  const std::string_view digits = in.digits_ahead();
  if (digits.empty() || digits.size() > 11) return false;
  std::int64_t instant = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), instant);
  in.skip(digits.size());
  set_instant(instant, parts);
  return true;
}

bool take_code(char code, TimeCursor& in, const MonthNames& local, TimeParts& parts,
               IndirectFields& fields) {
  switch (code) {
    case 'Y':
    case 'G':
      return take_field(in, 4, 4, parts.year);
    case 'y':
    case 'g':
      if (!take_field(in, 2, 2, parts.year)) return false;
      parts.year += parts.year < 69 ? 2000 : 1900;  // the rule of POSIX
      return true;
    case 'C':
      return take_field(in, 2, 2, fields.century.emplace());
    case 'm':
      return take_field(in, 1, 2, parts.month);
    case 'b':
      return take_month_name(in, local, parts);
    case 'd':
      fields.has_day = true;
      return take_field(in, 1, 2, parts.day);
    case 'j':
      return take_field(in, 1, 3, fields.day_of_year.emplace());
    case 'U':
    case 'V':
    case 'W':
      fields.week_code = code;
      return take_field(in, 1, 2, fields.week.emplace());
    case 'u':
    case 'w':
      return take_field(in, 1, 1, fields.weekday.emplace()) && *fields.weekday <= 7;
    case 'a': {
      const std::string_view word = in.word_ahead();
      in.skip(word.size());
      if (const int weekday = english_weekday(word)) fields.weekday = weekday;
      return fields.weekday || (!local.empty() && !word.empty());
    }
    case 'H':
    case 'I':
      parts.has_clock = true;
      return take_field(in, 1, 2, parts.hour);
    case 'M':
      return take_field(in, 1, 2, parts.minute);
    case 'S':
      parts.has_seconds = true;
      return take_field(in, 1, 2, parts.second);
    case 'f':
      take_fraction_digits(in, parts);
      return true;
    case 'p':
      fields.is_pm = take_half_day(in);
      return fields.is_pm.has_value();
    case 's':
      return take_seconds_since_1970(in, parts);
    case 'z':
    case 'Z':
      in.take_spaces();
      if (take_zone(in, parts)) return true;
      parts.zone_name = in.letters_ahead();
      in.skip(parts.zone_name.size());
      return code == 'Z' && !parts.zone_name.empty();
    default:
      return in.take(code);
  }
}

/// The days from 1 January to the day that a week and a weekday give.
int day_in_week(const IndirectFields& fields, std::int64_t new_year) {
  const std::chrono::weekday first{std::chrono::sys_days(date_of(new_year))};
  const auto start = fields.week_code == 'U' ? std::chrono::Sunday : std::chrono::Monday;
  auto first_week = static_cast<int>((start - first).count());
  if (fields.week_code == 'V' && first_week > 3) first_week -= 7;  // it holds 4 January
  const auto weekday = fields.weekday ? std::chrono::weekday(*fields.weekday) : start;
  return first_week + 7 * (fields.week.value_or(1) - 1) +
         static_cast<int>((weekday - start).count());
}

void apply_indirect_fields(const IndirectFields& fields, TimeParts& parts) {
  if (fields.is_pm) apply_half_day(*fields.is_pm, parts);
  if (fields.century) parts.year = 100 * *fields.century + std::max(parts.year, 0) % 100;
  if (fields.has_day || (!fields.day_of_year && !fields.week)) return;
  const std::int64_t new_year = midnight_of(parts.year, 1, 1).value();
  const int days = fields.day_of_year ? *fields.day_of_year - 1 : day_in_week(fields, new_year);
  TimeParts date;
  set_instant(new_year + days * seconds_per_day, date);
  if (fields.day_of_year ? date.year != parts.year : fields.week > 53) {
    parts.flaw = StampFlaw::impossible;
  }
  parts.year = date.year;
  parts.month = date.month;
  parts.day = date.day;
}

}  // namespace

TimeFormat::TimeFormat(std::string_view codes) {
  std::string used;
  for (std::size_t at = 0; at < codes.size(); ++at) {
    if (codes[at] != '%') {
      codes_ += codes[at];
      continue;
    }
    const std::size_t start = at;
    at = std::min(codes.find_first_not_of("EO-_0^#:", at + 1), codes.size());
    const std::string simple = at < codes.size() ? simplest_codes(codes[at]) : "";
    if (simple.empty()) {
      fail<UsageError>("--time-format \"{}\": {} is not a code; see man strptime", excerpt(codes),
                       printable(codes.substr(start, at + 1 - start)));
    }
    codes_ += simple;
    used += simple;
  }
  const auto uses = [&](const char* any) { return used.find_first_of(any) != std::string::npos; };
  if (!uses("bdGgHIjmMsSUVWyY")) {
    fail<UsageError>("--time-format \"{}\": expected strptime codes, such as '%d/%m/%Y %H:%M'",
                     excerpt(codes));
  }
  if (uses("jUVW") && !uses("dGgyY")) {
    fail<UsageError>("--time-format \"{}\": a week or a day of the year needs its year; add %Y",
                     excerpt(codes));
  }
}

bool TimeFormat::take(TimeCursor& in, const MonthNames& local, TimeParts& parts) const {
  IndirectFields fields;
  for (std::size_t at = 0; at < codes_.size(); ++at) {
    if (codes_[at] == ' ') {
      while (in.take_any(" \t") != 0 || in.take("\u202f") || in.take("\u00a0")) continue;
    } else if (codes_[at] == '%') {
      if (!take_code(codes_[++at], in, local, parts, fields)) return false;
      // A month's name takes its dot with it.
      if (codes_[at] == 'b' && codes_[at + 1] == '.' && in.peek() != '.') ++at;
    } else if (!in.take(codes_[at])) {
      return false;
    }
  }
  if (codes_.size() >= 2 && codes_[codes_.size() - 2] == '%' && TimeCursor::is_digit(in.peek())) {
    return false;
  }
  if (parts.has_clock) {
    if (codes_.ends_with("%M") && in.peek() == ':' && TimeCursor::is_digit(in.peek(1))) {
      in.skip(1);
      parts.has_seconds = take_field(in, 1, 2, parts.second);
    }
    if (parts.has_seconds && parts.nanoseconds == 0) take_fraction(in, parts);
    if (!fields.is_pm) fields.is_pm = take_half_day(in);
    if (!parts.offset && parts.zone_name.empty()) take_zone(in, parts);
  }
  apply_indirect_fields(fields, parts);
  return true;
}

}  // namespace tfidf
