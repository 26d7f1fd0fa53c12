// Steps that look at one word alone, such as stemming. Their result for a word never changes, so
// whoever counts words may apply them once to each distinct word.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "text/term_filter.hpp"

namespace tfidf {

/// One such step. Each thread has its own instance.
class WordRule {
 public:
  static constexpr std::size_t most_words = 128;

  virtual ~WordRule() = default;

  /// Replaces each of at most `most_words` words by its term, or by an empty view to drop it. A
  /// word that is empty already stays so. 16 bytes can be read from the start of each other word,
  /// and of each term. The terms are valid until the next call, if the words are.
  virtual void apply(std::span<std::string_view> words) = 0;

  /// Names this rule's option if it has dropped anything. See `Analyzer::removed_by`.
  virtual std::string_view removed_by() const { return {}; }
};

/// Rules that are applied one after the other.
class WordRules {
 public:
  void add(std::unique_ptr<WordRule> rule) { rules_.push_back(std::move(rule)); }
  bool empty() const { return rules_.empty(); }

  /// As `WordRule::apply`.
  void apply(std::span<std::string_view> words) {
    for (const auto& rule : rules_) rule->apply(words);
  }

  std::string_view removed_by() const;

 private:
  std::vector<std::unique_ptr<WordRule>> rules_;
};

/// Makes a filter that applies the rules to every word that passes.
std::unique_ptr<TermFilter> make_rule_filter(WordRules rules);

}  // namespace tfidf
