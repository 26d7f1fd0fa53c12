// Recognises dates and times of day. The name of a month, weekday or time zone counts only when it
// stands next to the numbers of a date or time, so `may` and `sun` are ordinary words elsewhere.
#include <utility>

#include "text/logs/log_values.hpp"
#include "text/tokenizers/short_words.hpp"
#include "times/time_names.hpp"

namespace tfidf {
namespace {

/// Each name whole and in three letters, and some other abbreviations. "september" and "wednesday"
/// have nine letters, so they are matched by their first eight.
template <std::size_t... index>
consteval ShortWords calendar_words(const auto& names, std::index_sequence<index...> /*indexes*/,
                                    auto... others) {
  return {names[index].substr(0, 3)..., names[index].substr(0, 8)..., others...};
}

template <std::size_t... index>
consteval ShortWords zone_words(std::index_sequence<index...> /*indexes*/) {
  return {common_zone_names[index].name...};
}

constexpr ShortWords month_words =
    calendar_words(english_months, std::make_index_sequence<12>(), "sept");
constexpr ShortWords weekday_words =
    calendar_words(english_weekdays, std::make_index_sequence<7>(), "tues", "thur", "thurs");
constexpr ShortWords half_days{"am", "pm"};
constexpr ShortWords zone_names = zone_words(std::make_index_sequence<common_zone_names.size()>());

bool is_name(const ShortWords& names, const char* begin, const char* end) {
  return end - begin >= 3 && end - begin <= 9 &&
         names.contains(utf8::between(begin, end).substr(0, 8));
}

/// The start of one of `names` that stands just before `at`; null if none does.
const char* name_before(const ShortWords& names, const char* floor, const char* at) {
  const char* end = at;
  while (end > floor && at - end < 2 && (end[-1] == ' ' || end[-1] == ',' || end[-1] == '.')) --end;
  const char* begin = end;
  while (begin > floor && utf8::is_letter(begin[-1])) --begin;
  return end != at && is_name(names, begin, end) ? begin : nullptr;
}

const char* or_else(const char* end, const char* otherwise) {
  return end != nullptr ? end : otherwise;
}

const char* skip_year(const char* at) {
  const char* space = at + (*at == ',');
  const char* end = *space == ' ' ? number_of(4, 4, space + 1) : nullptr;
  return end != nullptr && !utf8::is_letter(*end) ? end : at;
}

const char* skip_ordinal(const char* at) {
  static constexpr ShortWords endings{"st", "nd", "rd", "th"};
  return or_else(endings.match(at), at);
}

const char* skip_zone(const char* at) {
  at = or_else(half_days.match(at + (*at == ' ')), at);
  at = or_else(zone_names.match(at + (*at == ' ')), at);
  const char* sign = at + (*at == ' ');
  if (*sign != '+' && *sign != '-') return at;
  const char* end = number_of(4, 4, sign + 1);
  if (const char* hours = number_of(2, 2, sign + 1)) {
    end = *hours == ':' ? number_of(2, 2, hours + 1) : (sign == at ? hours : nullptr);
  }
  // If another field follows, the dash began a second time or date, and not a zone offset.
  if (end == nullptr || (*sign == '-' && (*end == ':' || *end == '-') && utf8::is_digit(end[1]))) {
    return at;
  }
  return *end == ' ' ? or_else(zone_names.match(end + 1), end) : end;
}

/// Returns the end of the time of day at `at`, or null. After a date, its fields may be separated
/// by dots or dashes as well as by colons.
const char* clock_end(const char* at, bool after_date) {
  at = number_of(1, 2, at);
  if (at == nullptr) return nullptr;
  const char separator = *at;
  if (separator != ':' && !(after_date && (separator == '.' || separator == '-'))) return nullptr;
  const char* minutes = number_of(1, 2, at + 1);
  if (minutes == nullptr) return nullptr;
  const char* end = *minutes == separator ? number_of(1, 2, minutes + 1) : nullptr;
  if (end == nullptr) return separator == ':' && minutes == at + 3 ? skip_zone(minutes) : nullptr;
  if (*end == '.' || *end == ',' || *end == ':') end = or_else(number_of(1, 9, end + 1), end);
  return skip_zone(end);
}

/// Returns the end of a date with year, month and day in any usual order, or null. Its first field
/// is the number from `start` to `first_end`.
const char* date_end(const char* start, const char* first_end) {
  const char separator = *first_end;
  if (separator != '-' && separator != '/' && separator != '.' && separator != ' ') return nullptr;
  const bool year_first = first_end - start == 4;
  const char* middle = first_end + 1;
  const char* at = skip_letters(middle);
  const bool named = at != middle;
  if (named) {
    if (!is_name(month_words, middle, at)) return nullptr;
  } else {
    at = separator == ' ' ? nullptr : number_of(1, 2, middle);
    if (at == nullptr) return nullptr;
  }
  if (*at != separator) return nullptr;
  // With dots or dashes, three short numbers are more often a version or an id.
  const int shortest_year = named || separator == '/' ? 2 : 4;
  const char* end = year_first ? number_of(1, 2, at + 1) : number_of(shortest_year, 4, at + 1);
  if (end == nullptr) return nullptr;
  if (separator == ' ' && *end == ':') return at;  // that was the hour, and there is no year
  return separator == '.' && *end == '.' && utf8::is_digit(end[1]) ? nullptr : end;
}

const char* clock_after_date(const char* at) {
  if (*at == ',' && at[1] == ' ') ++at;
  if (*at != ' ' && *at != ':' && *at != '-' && *at != '_' && utf8::caseless(*at) != 't') {
    return nullptr;
  }
  return clock_end(at + 1 + (at[1] == ' '), true);
}

}  // namespace

LogValue match_time(const char* floor, const char* start) {
  const char* first_end = skip_digits(start);
  const std::ptrdiff_t digits = first_end - start;
  if (digits > 2 && digits != 4) return {};

  const char* begin = start;
  const char* end = date_end(start, first_end);
  bool year_may_follow = false;
  if (end == nullptr && digits <= 2) {
    end = clock_end(start, false);
    if (end != nullptr) {
      return {or_else(name_before(weekday_words, floor, start), start), end, ValueKind::time};
    }
    begin = name_before(month_words, floor, start);
    if (begin == nullptr) return {};
    const char* day_end = skip_ordinal(first_end);
    if (utf8::is_letter(*day_end)) return {};
    end = skip_year(day_end);
    year_may_follow = end == day_end;
  }
  if (end == nullptr) return {};
  if (const char* clock = clock_after_date(end)) {
    // A year follows the time only in the format that starts with a weekday. In syslog's format,
    // the next field is the host.
    const bool has_year = year_may_follow && name_before(weekday_words, floor, begin) != nullptr;
    end = has_year ? skip_year(clock) : clock;
  }
  if (utf8::is_letter(*end)) return {};
  return {or_else(name_before(weekday_words, floor, begin), begin), end, ValueKind::time};
}

}  // namespace tfidf
