// How the values of --pos are matched, for either segmenter.
#pragma once

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <string>
#include <string_view>

#include "support/error.hpp"
#include "support/text.hpp"

namespace tfidf {

/// Whether a word's features, such as "名詞,固有名詞,地域,...", fall under a part of speech, such
/// as "名詞" or "名詞-固有名詞".
inline bool has_part_of_speech(std::string_view features, std::string_view part) {
  const auto same = [](char wanted, char found) {
    return wanted == found || (wanted == '-' && found == ',');
  };
  return features.size() >= part.size() &&
         std::equal(part.begin(), part.end(), features.begin(), same) &&
         (features.size() == part.size() || features[part.size()] == ',');
}

[[noreturn]] inline void refuse_part_of_speech(std::string_view part,
                                               const std::set<std::string, std::less<>>& choices) {
  fail<UsageError>("--pos: the dictionary has no part of speech \"{}\"; choose among {}",
                   printable(part), printable(fmt::format("{}", fmt::join(choices, ", "))));
}

}  // namespace tfidf
