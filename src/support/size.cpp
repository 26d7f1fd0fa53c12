#include "support/size.hpp"

#include <fmt/format.h>

#include <cctype>
#include <charconv>
#include <cmath>

namespace tfidf {
namespace {

constexpr std::string_view unit_letters = "KMGT";

}  // namespace

std::optional<std::size_t> parse_size(std::string_view text) {
  double number = 0;
  const char* const end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, number, std::chars_format::fixed);
  if (parsed.ec != std::errc()) return std::nullopt;

  std::string unit(parsed.ptr, end);
  for (char& letter : unit) letter = static_cast<char>(std::toupper(letter & 0xff));
  if (!unit.empty() && unit != "B") {
    const std::size_t power = unit_letters.find(unit[0]);
    const std::string rest = unit.substr(1);
    if (power == std::string_view::npos || !(rest.empty() || rest == "B" || rest == "IB")) {
      return std::nullopt;
    }
    number = std::ldexp(number, 10 * static_cast<int>(power + 1));
  }
  if (!(number >= 0 && number < 0x1p62)) return std::nullopt;
  return static_cast<std::size_t>(number);
}

std::string format_size(std::uint64_t bytes) {
  if (bytes < kibibyte) return fmt::format("{} B", bytes);
  double number = static_cast<double>(bytes) / 1024;
  std::size_t power = 0;
  for (; number >= 1024 && power + 1 < unit_letters.size(); ++power) number /= 1024;
  const int decimals = number < 100 && number != std::floor(number) ? 1 : 0;
  return fmt::format("{:.{}f} {}iB", number, decimals, unit_letters[power]);
}

}  // namespace tfidf
