#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tfidf {

/// In both lists, each word is followed by a space.
struct StopList {
  std::string_view language;
  std::string_view words;
  /// Very common words that are seldom names or words of another language, by which `auto` knows
  /// that the language is present. Japanese has none, because its script tells.
  std::string_view hallmarks;
};

std::span<const StopList> built_in_stop_lists();

/// Splits either list of a `StopList`.
std::vector<std::string_view> listed_words(std::string_view words);

/// The stop words of the language with this name, each followed by a space.
std::optional<std::string_view> built_in_stop_list(std::string_view name);

/// For messages: all the languages, with commas between them.
std::string stop_list_names();

}  // namespace tfidf
