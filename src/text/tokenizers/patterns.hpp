// The steps that regular expressions drive.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "support/regex.hpp"
#include "text/analyzer.hpp"
#include "text/unicode/char_table.hpp"

namespace tfidf {

/// Terms are the matches of `pattern`, or its one capture, in the text as `table` folds it.
std::unique_ptr<Analyzer> make_pattern_tokenizer(const Regex& pattern, const CharTable& table);

/// The matches of several patterns in one text, by where they start, and then by pattern.
/// Empty matches are passed over.
class MatchMerger {
 public:
  explicit MatchMerger(const std::vector<Regex>& patterns);

  /// Begins at byte `from` of `text`. Patterns can look behind it.
  void start(std::string_view text, std::size_t from);

  /// Matches of different patterns may overlap.
  std::optional<std::string_view> next();

  /// Passes over the matches that start before `at`.
  void skip_to(const char* at);

 private:
  struct Search {
    Matcher matcher;
    std::optional<std::string_view> match;
  };
  void advance(Search& search, const char* from);

  std::vector<Search> searches_;
  std::string_view text_;
};

}  // namespace tfidf
