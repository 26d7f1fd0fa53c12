// `--stop-words auto`: the counted terms tell which languages a text is in, and so which words to
// leave out. No text is read twice, and the order of the documents does not matter.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "options/term_settings.hpp"
#include "options/word_list.hpp"

namespace tfidf {

/// The function words of the languages that are present in a corpus. Thread-safe.
class FunctionWords {
 public:
  using TakeDf = std::function<void(std::string_view term, std::uint64_t df)>;

  /// `walk` gives each term that `settings` made of so many documents, in any order.
  FunctionWords(const TermSettings& settings, std::uint64_t documents,
                const std::function<void(const TakeDf&)>& walk);

  /// Whether the term is such a word, or a phrase that starts or ends with one or with a handle. In
  /// text that is mainly Japanese, so is a number in digits, just as the segmenter leaves out one
  /// in Han.
  bool excludes(std::string_view term) const;

  /// Such as "english, spanish", the best supported first; or "none".
  const std::string& languages() const { return languages_; }

 private:
  WordList words_;
  bool excludes_numbers_ = false;
  std::string languages_;
};

}  // namespace tfidf
