#include "text/filters/dropping.hpp"

#include <utility>

#include "text/unicode/normalizer.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

/// Drops the words for which `drops` is true, on behalf of `option`.
template <class Predicate>
class DroppingRule final : public WordRule {
 public:
  DroppingRule(std::string_view option, Predicate drops)
      : option_(option), drops_(std::move(drops)) {}

  void apply(std::span<std::string_view> words) override {
    for (std::string_view& word : words) {
      if (word.empty() || !drops_(word)) continue;
      word = {};
      removed_ = true;
    }
  }

  std::string_view removed_by() const override { return removed_ ? option_ : ""; }

 private:
  std::string_view option_;
  Predicate drops_;
  bool removed_ = false;
};

}  // namespace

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

std::unique_ptr<WordRule> make_length_rule(unsigned characters) {
  const auto is_short = [characters](std::string_view term) {
    unsigned count = 0;
    for (std::size_t at = 0; at < term.size() && count < characters; ++count)
      at += utf8::length(term[at]);
    return count < characters;
  };
  return std::make_unique<DroppingRule<decltype(is_short)>>("--min-length", is_short);
}

}  // namespace tfidf
