#include "input/times/time_format.hpp"

#include <algorithm>
#include <clocale>
#include <ctime>
#include <limits>

#include "input/times/calendar.hpp"
#include "input/times/time_cursor.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

const char* strptime_in_english(const std::string& text, const std::string& codes, std::tm& parts) {
  static locale_t english = newlocale(LC_ALL_MASK, "C", nullptr);
  return strptime_l(text.c_str(), codes.c_str(), &parts, english);
}

}  // namespace

TimeFormat::TimeFormat(std::string_view codes) {
  constexpr std::string_view known = "%aAbBcCdDeFgGhHIjklmMnpPrRsStTuUVwWxXyYzZEO-_0^#";
  if (codes.find('%') == std::string_view::npos) {
    fail<UsageError>("--time-format \"{}\": expected strptime codes, such as '%d/%m/%Y %H:%M'",
                     excerpt(codes));
  }
  for (std::size_t at = 0; at < codes.size(); ++at) {
    const std::string_view code = codes.substr(at, codes[at] == '%' ? 2 : 1);
    at += code.size() - 1;
    if (code == "%f" && !before_fraction_) {
      before_fraction_ = codes_;
    } else if (code[0] != '%' ||
               (code.size() == 2 && known.find(code[1]) != std::string_view::npos)) {
      codes_ += code;
    } else {
      fail<UsageError>("--time-format \"{}\": {} is not a code; see man strptime", excerpt(codes),
                       printable(code));
    }
  }
}

std::optional<WrittenTime> TimeFormat::take(std::string_view& text) {
  // strptime does not say which parts it has read, so these start at values that it never gives.
  constexpr int no_year = -10'000;
  constexpr long no_offset = std::numeric_limits<int>::min();
  constexpr std::size_t longest_time = 80;

  copy_ = text.substr(0, longest_time + codes_.size());
  std::size_t fraction_digits = 0;
  std::tm parts{};
  if (before_fraction_) {
    const char* const fraction = strptime_in_english(copy_, *before_fraction_, parts);
    if (fraction == nullptr) return std::nullopt;
    fraction_digits = TimeCursor(fraction).digits_ahead().size();
    copy_.erase(fraction - copy_.c_str(), fraction_digits);
    parts = {};
  }
  parts.tm_year = no_year;
  parts.tm_mday = 1;
  parts.tm_gmtoff = no_offset;
  const char* const end = strptime_in_english(copy_, codes_, parts);
  if (end == nullptr) return std::nullopt;

  WrittenTime time{.has_year = parts.tm_year != no_year};
  const auto midnight =
      midnight_of(time.has_year ? parts.tm_year + 1900 : WrittenTime::stand_in_year,
                  parts.tm_mon + 1, parts.tm_mday);
  if (!midnight || parts.tm_year > 9999 - 1900) return std::nullopt;
  time.wall = *midnight + 3600 * parts.tm_hour + 60 * parts.tm_min + std::min(parts.tm_sec, 59);
  if (parts.tm_gmtoff != no_offset) time.offset = static_cast<int>(parts.tm_gmtoff);
  text.remove_prefix(end - copy_.c_str() + fraction_digits);
  return time;
}

std::optional<WrittenTime> TimeFormat::parse(std::string_view value) {
  const auto time = take(value);
  return value.find_first_not_of(' ') == std::string_view::npos ? time : std::nullopt;
}

std::optional<WrittenTime> TimeFormat::find(std::string_view line) {
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == ' ' || (!TimeCursor::starts_token(line, at) && codes_.starts_with('%')))
      continue;
    std::string_view rest = line.substr(at);
    if (const auto time = take(rest)) return time;
  }
  return std::nullopt;
}

}  // namespace tfidf
