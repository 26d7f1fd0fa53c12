#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "text/filters/stem_table.hpp"
#include "text/word_rule.hpp"

namespace tfidf {

/// Replaces words by their Snowball stems, each of which is worked out once for all threads as long
/// as there is room to remember it. Thread-safe.
class Stemming {
 public:
  struct Input {
    bool has_tags;  ///< hashtags, mentions and placeholders such as `<ip>`, which stay unchanged
    bool has_capitals;
  };

  /// Throws `UsageError` for an unknown language.
  Stemming(std::string language, Input input, std::size_t table_bytes);

  /// The rule must not outlive this.
  std::unique_ptr<WordRule> make_rule() const;

  std::size_t memory() const { return shared_stems_.memory(); }

 private:
  class Rule;

  /// An index into `may_change_`, made from the word's last two bytes. Different pairs of ASCII
  /// letters get different indexes.
  static std::size_t ending_of(std::string_view word) {
    return (word[word.size() - 1 - (word.size() > 1)] & 31) * 128 + (word.back() & 127);
  }

  std::string language_;
  bool keeps_tags_;
  std::array<std::uint8_t, 32 * 128> may_change_{};  ///< by ending: 0 if no rule applies, or 1
  mutable StemTable shared_stems_;
};

}  // namespace tfidf
