// The analysis steps that use regular expressions.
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

/// Makes a tokenizer that folds the text with `table`, and gives each match of `pattern` as a term.
/// If the pattern has a capture group, the term is that group.
std::unique_ptr<Analyzer> make_pattern_tokenizer(const Regex& pattern, const CharTable& table);

/// Finds the matches of several patterns in one text. They are ordered by where they start, and
/// then by pattern. Empty matches are skipped.
class MatchMerger {
 public:
  explicit MatchMerger(const std::vector<Regex>& patterns);

  /// Whether it has no patterns.
  bool empty() const { return searches_.empty(); }

  /// Starts searching at byte `from` of `text`. A lookbehind can still see the text before it.
  void start(std::string_view text, std::size_t from);

  /// Returns the next match. Matches of different patterns may overlap.
  std::optional<std::string_view> next();

  /// Skips the matches that start before `at`.
  void skip_to(const char* at);

 private:
  struct Search {
    Matcher matcher;
    std::size_t pattern;
    std::optional<std::string_view> match;  ///< the next one, if it has been found
    std::size_t from = 0;                   ///< where to look for it otherwise
    std::size_t wasted_bytes = 0;           ///< the length of the matches that were skipped
  };
  void find(Search& search, std::size_t last_start);

  std::vector<Search> searches_;
  std::string_view text_;
};

}  // namespace tfidf
