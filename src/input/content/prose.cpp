#include "input/content/prose.hpp"

#include <fmt/format.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <functional>

#include "input/bytes/search.hpp"
#include "support/text.hpp"

namespace tfidf {

std::size_t count_prose_words(std::string_view text) {
  constexpr std::size_t characters_per_word = 3;
  std::size_t words = 0;
  std::size_t unspaced = 0;
  bool has_letter = false;
  bool has_digit = false;
  for (std::size_t at = 0; at < text.size();) {
    const std::int32_t character = next_code_point(text, at);
    if (character < 0) continue;
    if (u_isUWhiteSpace(character) != 0) {
      words += has_letter && !has_digit ? 1 : 0;
      has_letter = has_digit = false;
    } else if (u_isalpha(character) != 0) {
      const int breaks = u_getIntPropertyValue(character, UCHAR_LINE_BREAK);
      const bool is_unspaced = breaks == U_LB_IDEOGRAPHIC || breaks == U_LB_COMPLEX_CONTEXT ||
                               breaks == U_LB_CONDITIONAL_JAPANESE_STARTER;
      unspaced += is_unspaced ? 1 : 0;
      has_letter = has_letter || !is_unspaced;
    } else if (u_isdigit(character) != 0) {
      has_digit = true;
    }
  }
  return words + (has_letter && !has_digit ? 1 : 0) + unspaced / characters_per_word;
}

void FieldSample::add(std::string_view value) {
  value = trim_space(value);
  if (value.empty()) return;
  ++values_;
  const std::size_t words = count_prose_words(value);
  words_ += words;
  const std::size_t first = value.find_first_not_of("+-'\"");
  if (words == 0 && first != not_found && value[first] >= '0' && value[first] <= '9') ++numbers_;
  hashes_.insert(std::hash<std::string_view>()(value));
}

bool FieldSample::has(std::string_view value) const {
  return hashes_.contains(std::hash<std::string_view>()(value));
}

std::vector<std::string> prose_fields(const std::vector<FieldSample>& samples) {
  const bool some_vary = std::ranges::any_of(samples, [](const FieldSample& sample) {
    return sample.is_wordy() && !sample.is_repetitive();
  });
  std::vector<std::string> names;
  for (const FieldSample& sample : samples) {
    if (sample.is_wordy() && !(some_vary && sample.is_repetitive())) names.push_back(sample.name());
  }
  return names;
}

std::string prose_message(const std::vector<std::string>& names, std::string_view noun) {
  if (names.size() == 1) {
    return fmt::format("the text is taken from the {} \"{}\"; --field chooses another", noun,
                       excerpt(names.front()));
  }
  std::string list;
  for (const std::string& name : names) list += (list.empty() ? "" : ", ") + excerpt(name);
  return fmt::format("several {}s may be the text ({}); choose one or more with --field", noun,
                     list);
}

}  // namespace tfidf
