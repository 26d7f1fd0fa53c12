// Counts as people read them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace tfidf {

/// Such as "12,345".
inline std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
  return digits;
}

/// Such as "1 record" or "2,000 queries".
inline std::string counted(std::uint64_t number, std::string_view noun) {
  std::string words = with_commas(number).append(" ").append(noun);
  if (number == 1) return words;
  return noun.ends_with('y') ? words.replace(words.size() - 1, 1, "ies") : words.append("s");
}

}  // namespace tfidf
