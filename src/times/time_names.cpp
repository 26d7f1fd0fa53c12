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

constexpr auto zone_names = [] {
  std::array<ZoneName, common_zone_names.size() + rarer_zone_names.size()> all{};
  std::ranges::copy(rarer_zone_names, std::ranges::copy(common_zone_names, all.begin()).out);
  std::ranges::sort(all, {}, &ZoneName::name);
  return all;
}();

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
