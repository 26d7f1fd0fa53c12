#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tfidf/options.hpp"

namespace tfidf {

/// All that decides a document's terms, with defaults filled in and lists read. Every string is
/// valid UTF-8, and no two fields contradict each other.
struct TermSettings {
  Tokenizer tokenizer = Tokenizer::words;
  std::vector<std::string> terms;        ///< distinct and not empty; if any, there is no tokenizer
  Segmenter segmenter = Segmenter::icu;  ///< as in a model that names none; see `resolve`
  std::vector<std::string> pos;
  std::optional<std::string> mecab_dictionary;
  std::optional<std::string> mecab_user_dictionary;
  std::optional<std::string> token_pattern;  ///< if set, it replaces the tokenizer
  bool keep_case = false;
  std::vector<std::string> ignore_patterns;
  std::vector<std::string> keep_patterns;
  std::vector<std::string> stop_words;  ///< the words themselves, sorted, not yet folded
  std::optional<std::string> stem;
  NgramRange ngrams;
  std::optional<NgramRange> char_ngrams;  ///< if set, they replace the tokenizer
  bool strip_accents = false;
  std::optional<std::string> locale;
  unsigned min_length = 1;  ///< in characters
  bool across_words = false;
  std::optional<std::uint64_t> hash;  ///< if set, each term is replaced by one of so many columns
  bool drop_links = false;  ///< set only under `words`; a model that does not say so keeps links
  /// --stop-words auto. No model keeps it, and `stop_words` does not hold the words that it finds.
  bool auto_stop_words = false;
  /// Whether n-grams keep their inner stop words: see text/filters/phrases.hpp. No model keeps it.
  bool phrases = false;
};

/// Whether the text goes through `words`, or through `tweets` or `logs`, which build on it.
inline bool uses_word_rules(const TermSettings& settings) {
  return settings.terms.empty() && !settings.token_pattern && !settings.char_ngrams &&
         settings.tokenizer != Tokenizer::sklearn && settings.tokenizer != Tokenizer::whitespace;
}

}  // namespace tfidf
