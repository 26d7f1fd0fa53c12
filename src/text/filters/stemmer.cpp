#include "text/filters/stemmer.hpp"

#include <algorithm>
#include <utility>

#include "support/size.hpp"
#include "text/filters/snowball.hpp"
#include "text/tokenizers/punctuation.hpp"

namespace tfidf {

Stemming::Stemming(std::string language, Input input, std::size_t table_bytes)
    : language_(std::move(language)), keeps_tags_(input.has_tags), shared_stems_(table_bytes) {
  const Snowball checked(language_);
  if (language_ != "english" || input.has_capitals) {
    may_change_.fill(1);
    return;
  }
  // Every suffix and exception of the English stemmer ends in one of these ways. So half of all
  // words need no look-up, and most numbers and random ids never take room in the table.
  for (char before = 0; before < 32; ++before) {
    for (const char last : {'s', 'e', 'y', '\''})
      may_change_[ending_of(std::string{before, last})] = 1;
  }
  for (const std::string_view ending : {"ed", "ng", "al", "ll", "ul", "ci", "gi", "li", "ti", "er",
                                        "or", "on", "sm", "ic", "nt", "st"}) {
    may_change_[ending_of(ending)] = 1;
  }
}

class Stemming::Rule final : public WordRule {
 public:
  explicit Rule(const Stemming& stemming) : stemming_(stemming), snowball_(stemming.language_) {}

  void apply(std::span<std::string_view> words) override {
    own_stems_.clear_if_half_full();
    std::array<std::uint32_t, most_words> changing;
    std::size_t count = 0;
    const std::uint8_t* may_change = stemming_.may_change_.data();
    for (std::uint32_t at = 0; at < words.size(); ++at) {
      const std::string_view word = words[at];
      if (word.empty()) continue;
      changing[count] = at;
      count += may_change[ending_of(word)] | (word[0] == '\'' ? 1 : 0);
    }
    const StemTable& shared = stemming_.shared_stems_;
    std::array<std::size_t, most_words> slots;
    for (std::size_t at = 0; at < count; ++at)
      slots[at] = shared.prefetch_slot(words[changing[at]]);
    for (std::size_t at = 0; at < count; ++at) shared.prefetch_entry(slots[at]);
    for (const std::uint32_t at : std::span(changing.data(), count)) {
      const std::string_view stem = shared.find(words[at]);
      words[at] = stem.empty() ? compute_stem(words[at]) : stem;
    }
  }

 private:
  // Longer terms are left unstemmed: they are not real words, and some stemmers take quadratic
  // time. Half of `own_stems_` holds `most_words` of this length with their stems.
  static constexpr std::size_t longest_word = 256;

  [[gnu::noinline]] std::string_view compute_stem(std::string_view word) {
    const bool is_tag = is_tag_sign(word[0]) || word[0] == '<';
    if ((stemming_.keeps_tags_ && is_tag) || word.size() > longest_word) return word;
    if (const std::string_view known = own_stems_.find(word); !known.empty()) return known;
    std::string_view stem = snowball_.stem(word);
    if (stem.empty()) stem = word;
    const std::string_view shared = stemming_.shared_stems_.add(word, stem);
    return shared.empty() ? own_stems_.add(word, stem) : shared;
  }

  const Stemming& stemming_;
  Snowball snowball_;
  StemTable own_stems_{256 * kibibyte};  ///< recent words, once the shared table is full
};

std::unique_ptr<WordRule> Stemming::make_rule() const {
  return std::make_unique<Rule>(*this);
}

}  // namespace tfidf
