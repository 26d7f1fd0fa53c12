#include "text/filters/phrases.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

/// A tagged word is its role, its written form, this byte, and its term.
constexpr char before_term = '\xff';

struct PhraseWord {
  PhrasePlace role;
  std::string_view inner;  ///< how it is spelled before another word
  std::string_view term;   ///< how it is spelled alone, or at the end
};

PhraseWord read_word(std::string_view word) {
  const auto role = static_cast<PhrasePlace>(word.front());
  if (role < PhrasePlace::anywhere) return {PhrasePlace::anywhere, {}, word};
  const std::size_t split = word.find(before_term);
  return {role, word.substr(1, split - 1), word.substr(split + 1)};
}

/// Holds the latest words end to end, so that each phrase is a substring and needs no copy.
class PhraseMaker final : public TermFilter {
 public:
  explicit PhraseMaker(NgramRange range) : range_(range) {}

  void start(TermSink& next) override {
    phrases_.start(next);
    if (line_.size() > 2 * usual_line_bytes) line_ = {};
    line_.clear();
    line_.reserve(usual_line_bytes);
    words_.clear();
  }

  /// Takes the matches of --keep-pattern, which no rule applies to.
  void add(std::span<const std::string_view> terms) override {
    for (const std::string_view term : terms) add_word({PhrasePlace::anywhere, {}, term});
  }

  /// An empty `inner` stands for the term.
  void add_word(const PhraseWord& word) {
    if (word.role == PhrasePlace::nowhere) return words_.clear();
    make_room(std::max(word.inner.size(), word.term.size()) + 1);
    const std::size_t start = line_.size();
    words_.push_back({start, word.role == PhrasePlace::anywhere});
    line_.append(word.term);
    if (word.role != PhrasePlace::inside) add_phrases_that_end_here();
    if (!word.inner.empty() && word.inner != word.term) {
      if (!word.term.empty()) phrases_.flush();  // they point at what is overwritten
      line_.resize(start);
      line_.append(word.inner);
    }
    line_.push_back(' ');
  }

  void finish() override { phrases_.flush(); }

  std::string_view removed_by() const override { return removed_ ? "--ngrams" : ""; }

 private:
  static constexpr std::size_t usual_line_bytes = std::size_t{16} << 10;

  struct HeldWord {
    std::size_t start;  ///< in `line_`
    bool may_be_first;
  };

  void add_phrases_that_end_here() {
    removed_ |= words_.size() < range_.min;
    const std::size_t longest = std::min<std::size_t>(range_.max, words_.size());
    for (std::size_t size = range_.min; size <= longest; ++size) {
      const HeldWord& first = words_[words_.size() - size];
      if (first.may_be_first) phrases_.add(line_.view().substr(first.start));
    }
  }

  /// The line must not move while phrases that point into it are waiting.
  void make_room(std::size_t bytes) {
    if (line_.size() + bytes <= usual_line_bytes) return;
    phrases_.flush();
    const auto kept = std::min<std::ptrdiff_t>(std::ssize(words_), range_.max - 1);
    words_.erase(words_.begin(), words_.end() - kept);
    const std::size_t gone = words_.empty() ? line_.size() : words_.front().start;
    std::shift_left(line_.begin(), line_.end(), static_cast<std::ptrdiff_t>(gone));
    line_.resize(line_.size() - gone);
    for (HeldWord& word : words_) word.start -= gone;
    line_.reserve(line_.size() + bytes);
  }

  NgramRange range_;
  Buffer<char> line_;
  std::vector<HeldWord> words_;
  TermBuffer phrases_;
  bool removed_ = false;
};

class PhraseWordFilter final : public TermFilter {
 public:
  PhraseWordFilter(WordRules rules, PhraseMaker& maker) : rules_(std::move(rules)), maker_(maker) {}

  void start(TermSink& /*next*/) override {}

  void add(std::span<const std::string_view> words) override {
    while (!words.empty()) {
      const auto some = words.first(std::min(words.size(), terms_.size()));
      words = words.subspan(some.size());
      for (std::size_t at = 0; at < some.size(); ++at) terms_[at] = read_word(some[at]).term;
      rules_.apply({terms_.data(), some.size()});
      for (std::size_t at = 0; at < some.size(); ++at) {
        PhraseWord word = read_word(some[at]);
        if (terms_[at].empty() && word.role != PhrasePlace::nowhere) {
          word = {PhrasePlace::inside, word.inner.empty() ? word.term : word.inner};
        }
        word.term = terms_[at];
        maker_.add_word(word);
      }
    }
  }

  std::string_view removed_by() const override { return rules_.removed_by(); }

 private:
  WordRules rules_;
  PhraseMaker& maker_;
  std::array<std::string_view, WordRule::most_words> terms_;
};

}  // namespace

void add_tagged_word(PhrasePlace role, std::string_view written, std::string_view stem,
                     std::string_view ending, TermBuffer& terms) {
  const std::size_t size = written.size() + stem.size() + ending.size() + 2;
  char* const bytes = terms.scratch(size);
  bytes[0] = static_cast<char>(role);
  char* out = std::ranges::copy(written, bytes + 1).out;
  *out++ = before_term;
  std::ranges::copy(ending, std::ranges::copy(stem, out).out);
  terms.add({bytes, size});
}

PhraseFilters make_phrase_filters(NgramRange range, WordRules rules) {
  auto maker = std::make_unique<PhraseMaker>(range);
  auto words = std::make_unique<PhraseWordFilter>(std::move(rules), *maker);
  return {std::move(words), std::move(maker)};
}

PhraseSpeller::PhraseSpeller(const TermSettings& settings)
    : joins_words_(settings.ngrams.max > 1 && uses_word_rules(settings)) {}

std::string_view PhraseSpeller::spell(std::string_view term, std::string& scratch) const {
  if (!joins_words_) return term;
  scratch.clear();
  for (std::size_t at = 0; at < term.size(); ++at) {
    if (term[at] == ' ' && at > 0 && at + 1 < term.size()) {
      const CharInfo before = table_[utf8::before(&term[at])];
      const CharInfo after = table_[utf8::peek(&term[at + 1])];
      if (before.is(CharInfo::japanese) || after.is(CharInfo::japanese)) continue;
      if (before.is(CharInfo::unspaced) && after.is(CharInfo::unspaced)) continue;
    }
    scratch.push_back(term[at]);
  }
  return scratch;
}

}  // namespace tfidf
