// What a query asks of a document beyond its terms: words in a certain order or spelling. Counts
// cannot tell that, so the text is read again, but only of documents that could be among the best.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/analyzer.hpp"
#include "text/unicode/normalizer.hpp"

namespace tfidf {

/// A query's quoted *phrases*, which a document must hold, and its *cut words*, such as
/// `192.0.2.2`, of which the tokenizer makes several. Thread-safe.
class Wording {
 public:
  /// `query` is valid UTF-8.
  Wording(const TermSettings& settings, std::string_view query);

  /// The query with spaces in place of the quotes around its phrases.
  const std::string& unquoted() const { return unquoted_; }

  bool empty() const { return phrases_.empty() && cut_words_.empty(); }
  std::uint32_t cut_word_count() const { return static_cast<std::uint32_t>(cut_words_.size()); }

  /// Each thread has its own.
  class Checker final : TermSink {
   public:
    explicit Checker(const Wording& wording);

    /// How many of the cut words the text holds whole, or nothing if it lacks a phrase.
    std::optional<std::uint32_t> check(std::string_view text);

   private:
    void add(std::span<const std::string_view> words) override;

    const Wording& wording_;
    std::unique_ptr<Analyzer> analyzer_;
    Normalizer normalizer_;
    Buffer<char> padded_;
    std::string latest_words_;  ///< of the text, joined as those of a `Phrase` are
    std::vector<bool> has_phrase_;
  };

 private:
  struct Phrase {
    /// Its words, each between two separators. There is none for a phrase of mere punctuation.
    std::vector<std::string> readings;
    std::string folded;
  };

  std::vector<std::string_view> take_quoted(std::string_view query);
  bool is_spaced_word_character(char32_t code) const;
  std::string_view without_outer_punctuation(std::string_view word) const;
  bool holds_whole(std::string_view text, std::string_view word) const;

  TermRules word_rules_;
  CharTable table_;
  std::string unquoted_;
  std::vector<Phrase> phrases_;
  std::size_t longest_reading_ = 0;
  std::vector<std::string> cut_words_;  ///< folded
};

}  // namespace tfidf
