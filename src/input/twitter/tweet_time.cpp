#include "input/twitter/tweet_time.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>

#include "input/bytes/search.hpp"

namespace tfidf {
namespace {

// strptime is of no use here: it reads the names of months in the caller's locale.

/// Whether `text` has the shape of `pattern`, where 9 is a digit, ? anything, and + either sign.
bool has_shape(std::string_view text, std::string_view pattern) {
  return std::equal(text.begin(), text.end(), pattern.begin(), pattern.end(),
                    [](char byte, char wanted) {
                      if (wanted == '9') return byte >= '0' && byte <= '9';
                      return wanted == '?' || byte == wanted || (wanted == '+' && byte == '-');
                    });
}

int digits_at(std::string_view text, std::size_t at, std::size_t count = 2) {
  int number = 0;
  for (const char digit : text.substr(at, count)) number = 10 * number + (digit - '0');
  return number;
}

/// Seconds east of UTC.
std::optional<int> parse_zone(std::string_view zone) {
  if (zone == "Z") return 0;
  if (!has_shape(zone, "+9999") && !has_shape(zone, "+99:99")) return std::nullopt;
  const int minutes = 60 * digits_at(zone, 1) + digits_at(zone, zone.size() - 2);
  return (zone[0] == '-' ? -60 : 60) * minutes;
}

std::optional<std::time_t> parse_tweet_time(std::string_view text) {
  constexpr std::string_view months = "JanFebMarAprMayJunJulAugSepOctNovDec";
  std::tm time{};
  std::optional<int> zone;
  if (has_shape(text, "??? ??? 99 99:99:99 +9999 9999")) {
    const std::size_t month = months.find(text.substr(4, 3));
    if (month == not_found || month % 3 != 0) return std::nullopt;
    time.tm_year = digits_at(text, 26, 4) - 1900;
    time.tm_mon = static_cast<int>(month / 3);
    zone = parse_zone(text.substr(20, 5));
  } else if (has_shape(text.substr(0, 19), "9999-99-99?99:99:99")) {
    time.tm_year = digits_at(text, 0, 4) - 1900;
    time.tm_mon = digits_at(text, 5) - 1;
    zone =
        parse_zone(text.substr(std::min(text.find_first_not_of(" .0123456789", 19), text.size())));
  }
  if (!zone) return std::nullopt;
  // Both forms have the day and the time of day in the same columns.
  time.tm_mday = digits_at(text, 8);
  time.tm_hour = digits_at(text, 11);
  time.tm_min = digits_at(text, 14);
  time.tm_sec = digits_at(text, 17);
  return timegm(&time) - *zone;
}

}  // namespace

TweetTimeFormatter::TweetTimeFormatter() : local_(std::getenv("TZ") != nullptr) {
  if (local_) tzset();  // localtime_r need not look at the variable by itself
}

std::optional<std::string> TweetTimeFormatter::to_iso(std::string_view time) const {
  const auto moment = parse_tweet_time(time);
  std::tm parts{};
  if (!moment || (local_ ? localtime_r : gmtime_r)(&*moment, &parts) == nullptr) {
    return std::nullopt;
  }
  const long minutes = std::abs(parts.tm_gmtoff) / 60;
  const std::string zone = minutes == 0
                               ? "Z"
                               : fmt::format("{}{:02}:{:02}", parts.tm_gmtoff < 0 ? '-' : '+',
                                             minutes / 60, minutes % 60);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}{}", parts.tm_year + 1900,
                     parts.tm_mon + 1, parts.tm_mday, parts.tm_hour, parts.tm_min, parts.tm_sec,
                     zone);
}

}  // namespace tfidf
