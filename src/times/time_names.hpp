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

// Together, these two lists hold the abbreviations in the tz database since 1990, and the commonest
// that only Java still writes. Searching the database instead would load every zone whenever a word
// such as INFO follows a time. A test holds the lists against it. PST and CDT are also used in
// Manila and Havana, but nearly always mean the zones of North America.

/// The `logs` tokenizer masks these in any case, so a change to them changes its terms.
inline constexpr auto common_zone_names =
    std::to_array<ZoneName>({{"AEDT", 660},
                             {"AEST", 600},
                             {"BST", 60},
                             {"CDT", -300},
                             {"CEST", 120},
                             {"CET", 60},
                             {"CST", 0, ZoneName::Meaning::several},
                             {"EDT", -240},
                             {"EEST", 180},
                             {"EET", 120},
                             {"EST", -300},
                             {"GMT", 0},
                             {"IST", 0, ZoneName::Meaning::several},
                             {"JST", 540},
                             {"KST", 540},
                             {"MDT", -360},
                             {"MSK", 0, ZoneName::Meaning::by_date, "Europe/Moscow"},
                             {"MST", -420},
                             {"NZDT", 780},
                             {"NZST", 720},
                             {"PDT", -420},
                             {"PST", -480},
                             {"UTC", 0},
                             {"Z", 0}});

/// In small letters, some of these are ordinary words.
inline constexpr auto rarer_zone_names =
    std::to_array<ZoneName>({{"ACDT", 630},  {"ACST", 570},
                             {"ADT", -180},  {"AKDT", -480},
                             {"AKST", -540}, {"AST", -240},
                             {"AWDT", 540},  {"AWST", 480},
                             {"BRST", -120}, {"BRT", -180},
                             {"CAT", 120},   {"ChST", 600},
                             {"EAT", 180},   {"GST", 0, ZoneName::Meaning::several},
                             {"HDT", -540},  {"HKT", 480},
                             {"HST", -600},  {"ICT", 420},
                             {"IDT", 180},   {"MEST", 120},
                             {"MET", 60},    {"MSD", 240},
                             {"MYT", 480},   {"NDT", -150},
                             {"NST", -210},  {"PHT", 480},
                             {"PKST", 360},  {"PKT", 300},
                             {"SAST", 120},  {"SGT", 480},
                             {"SST", -660},  {"TRT", 180},
                             {"UT", 0},      {"WAT", 60},
                             {"WEST", 60},   {"WET", 0},
                             {"WIB", 420},   {"WIT", 540},
                             {"WITA", 480}});

/// Null unless the word is a zone's abbreviation, in the case in which it is always written.
const ZoneName* find_zone_name(std::string_view word);

}  // namespace tfidf
