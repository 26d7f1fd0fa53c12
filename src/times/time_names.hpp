// The English names of months and weekdays, and the abbreviations of zones. No other file has a
// list of them.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tfidf {

inline constexpr std::array<std::string_view, 12> english_months{
    "january", "february", "march",     "april",   "may",      "june",
    "july",    "august",   "september", "october", "november", "december"};
inline constexpr std::array<std::string_view, 7> english_weekdays{
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"};

/// 1 to 12 for a month's name, or at least three letters of its start, in any case. Otherwise 0.
int english_month(std::string_view word);

/// Likewise, from 1 for Monday.
int english_weekday(std::string_view word);

/// What an abbreviation means where $TZ does not have it.
struct ZoneName {
  enum class Meaning : std::uint8_t { fixed, by_date, several };

  std::string_view name;
  int minutes = 0;  ///< east of UTC, if the meaning is fixed
  Meaning meaning = Meaning::fixed;
  std::string_view zone{};  ///< the zone to ask, if the meaning depends on the date
};

/// Null unless the word is a zone's abbreviation, in the case in which it is always written.
const ZoneName* find_zone_name(std::string_view word);

}  // namespace tfidf
