#include "times/time_names.hpp"

#include <algorithm>
#include <span>

namespace tfidf {
namespace {

int number_of_name(std::string_view word, std::span<const std::string_view> names) {
  if (word.size() < 3) return 0;
  const auto same_letter = [](char letter, char wanted) { return (letter | 0x20) == wanted; };
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::string_view name = names[index];
    if (same_letter(word[0], name[0]) && word.size() <= name.size() &&
        std::equal(word.begin(), word.end(), name.begin(), same_letter)) {
      return static_cast<int>(index) + 1;
    }
  }
  return 0;
}

constexpr ZoneName by_date(std::string_view name, std::string_view zone) {
  return {name, 0, ZoneName::Meaning::by_date, zone};
}

constexpr ZoneName several(std::string_view name) {
  return {name, 0, ZoneName::Meaning::several};
}

// The abbreviations in the tz database since 1990, and the commonest that only Java still writes.
// Searching the database instead would load every zone whenever a word such as INFO follows a
// time. A test holds this list against it. PST and CDT are also used in Manila and Havana, but
// nearly always mean the zones of North America.
constexpr auto zone_names = std::to_array<ZoneName>({
    {"ACDT", 630},  {"ACST", 570},  {"ADT", -180},
    {"AEDT", 660},  {"AEST", 600},  {"AKDT", -480},
    {"AKST", -540}, {"AST", -240},  {"AWDT", 540},
    {"AWST", 480},  {"BRST", -120}, {"BRT", -180},
    {"BST", 60},    {"CAT", 120},   {"CDT", -300},
    {"CEST", 120},  {"CET", 60},    several("CST"),
    {"ChST", 600},  {"EAT", 180},   {"EDT", -240},
    {"EEST", 180},  {"EET", 120},   {"EST", -300},
    {"GMT", 0},     several("GST"), {"HDT", -540},
    {"HKT", 480},   {"HST", -600},  {"ICT", 420},
    {"IDT", 180},   several("IST"), {"JST", 540},
    {"KST", 540},   {"MDT", -360},  {"MEST", 120},
    {"MET", 60},    {"MSD", 240},   by_date("MSK", "Europe/Moscow"),
    {"MST", -420},  {"MYT", 480},   {"NDT", -150},
    {"NST", -210},  {"NZDT", 780},  {"NZST", 720},
    {"PDT", -420},  {"PHT", 480},   {"PKST", 360},
    {"PKT", 300},   {"PST", -480},  {"SAST", 120},
    {"SGT", 480},   {"SST", -660},  {"TRT", 180},
    {"UT", 0},      {"UTC", 0},     {"WAT", 60},
    {"WEST", 60},   {"WET", 0},     {"WIB", 420},
    {"WIT", 540},   {"WITA", 480},  {"Z", 0},
});

/// Packs up to four letters into a number.
constexpr std::uint32_t code_of_zone(std::string_view name) {
  std::uint32_t code = 0;
  for (std::size_t at = 0; at < 4; ++at) {
    code = code << 8 | (at < name.size() ? static_cast<unsigned char>(name[at]) : 0);
  }
  return code;
}

constexpr auto zone_codes = [] {
  std::array<std::uint32_t, zone_names.size()> codes{};
  std::ranges::transform(zone_names, codes.begin(), code_of_zone, &ZoneName::name);
  return codes;
}();
static_assert(std::ranges::is_sorted(zone_codes));

}  // namespace

int english_month(std::string_view word) {
  return number_of_name(word, english_months);
}

int english_weekday(std::string_view word) {
  return number_of_name(word, english_weekdays);
}

const ZoneName* find_zone_name(std::string_view word) {
  if (word.empty() || word.size() > 4 || word[0] > 'Z') return nullptr;
  const std::uint32_t code = code_of_zone(word);
  const auto* const found = std::ranges::lower_bound(zone_codes, code);
  if (found == zone_codes.end() || *found != code) return nullptr;
  return &zone_names[found - zone_codes.begin()];
}

}  // namespace tfidf
