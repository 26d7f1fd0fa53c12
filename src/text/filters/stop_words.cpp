#include "text/filters/stop_words.hpp"

#include "text/unicode/normalizer.hpp"

namespace tfidf {

WordList fold_stop_words(const std::vector<std::string>& words, const CharTable& table,
                         Markup markup) {
  WordList folded;
  Normalizer normalizer(table, markup);
  Buffer<char> padded;
  for (const std::string& word : words) {
    padded.clear();
    padded.append(word);
    folded.add(normalizer.fold(padded.view()));
  }
  return folded;
}

std::unique_ptr<WordRule> make_stop_rule(const WordList& words) {
  const auto is_listed = [&words](std::string_view term) { return words.find(term).has_value(); };
  return std::make_unique<DroppingRule<decltype(is_listed)>>("--stop-words", is_listed);
}

}  // namespace tfidf
