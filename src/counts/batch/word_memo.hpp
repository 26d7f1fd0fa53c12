#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include "counts/batch/dictionary.hpp"
#include "text/word_rule.hpp"

namespace tfidf {

/// Remembers which of a batch's terms each word becomes, so that stop words, stems and hashes are
/// worked out once for each distinct word.
class WordMemo {
 public:
  /// The id of a word that the rules drop.
  static constexpr std::uint32_t no_term = std::numeric_limits<std::uint32_t>::max();

  /// Begins a batch. `rules` must live until the batch ends. The memo empties itself whenever it
  /// outgrows `memory`.
  void start(WordRules& rules, std::size_t memory);

  /// The words seen so far. If the caller adds one, the next `intern_all` applies the rules to it.
  Dictionary& words() { return words_; }

  /// Applies the rules to each word, and writes the resulting term's id in `terms` to `ids`. The
  /// call may empty the memo, so the caller must keep no key that points into `words()`.
  void intern_all(std::span<const Key> words, std::span<std::uint32_t> ids, Dictionary& terms);

  /// Whether `intern_all` has ever given `no_term`.
  bool has_dropped_words() const { return has_dropped_words_; }

 private:
  void apply_rules(std::span<Entry> words, Dictionary& terms);

  Dictionary words_;  ///< each entry's `column` is its term's id
  std::size_t words_with_ids_ = 0;
  WordRules* rules_ = nullptr;
  std::size_t memory_ = 0;
  bool has_dropped_words_ = false;
};

}  // namespace tfidf
