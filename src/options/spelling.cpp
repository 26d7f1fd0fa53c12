#include "options/spelling.hpp"

namespace tfidf {

std::string spell(double value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

std::string spell(NgramRange range) {
  return std::to_string(range.min) + '-' + std::to_string(range.max);
}

std::string spell(const DfLimit& limit) {
  if (const auto* count = std::get_if<std::int64_t>(&limit)) return std::to_string(*count);
  const std::string share = spell(std::get<double>(limit));
  return share.find_first_not_of("-0123456789") == std::string::npos ? share + ".0" : share;
}

template <>
std::optional<NgramRange> parse_value<NgramRange>(std::string_view text) {
  const std::size_t dash = text.find('-');
  const auto min = parse_value<unsigned>(text.substr(0, dash));
  const auto max =
      dash == std::string_view::npos ? min : parse_value<unsigned>(text.substr(dash + 1));
  if (!min || !max) return std::nullopt;
  return NgramRange{*min, *max};
}

template <>
std::optional<DfLimit> parse_value<DfLimit>(std::string_view text) {
  if (text.ends_with('%')) {
    // Dividing by 100 would round twice, and 12.3% would differ from 0.123.
    return parse_value<double>(std::string(text.substr(0, text.size() - 1)) + "e-2");
  }
  if (text.find_first_of(".eE") != std::string_view::npos) return parse_value<double>(text);
  return parse_value<std::int64_t>(text);
}

}  // namespace tfidf
