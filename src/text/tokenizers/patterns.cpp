#include "text/tokenizers/patterns.hpp"

#include "text/term_buffer.hpp"
#include "text/unicode/normalizer.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

bool find_nonempty(Matcher& matcher, std::string_view text, const char* from) {
  const char* end = text.data() + text.size();
  while (from < end && matcher.find(text, from - text.data())) {
    const std::string_view match = matcher.match();
    if (!match.empty()) return true;
    if (match.data() == end) break;
    from = match.data() + utf8::length(*match.data());
  }
  return false;
}

class PatternTokenizer final : public Analyzer {
 public:
  PatternTokenizer(const Regex& pattern, const CharTable& table)
      : matcher_(pattern), normalizer_(table), folds_(table.folding() != Folding::none) {}

  void analyze(std::string_view text, TermSink& sink) override {
    if (text.empty()) return;
    if (folds_) text = normalizer_.fold(text);
    terms_.start(sink);
    const std::size_t group = matcher_.capture_count();
    bool any = false;
    for (const char* at = text.data(); find_nonempty(matcher_, text, at);) {
      const std::string_view term = matcher_.capture(group).value_or("");
      if (!term.empty()) terms_.add(term);
      any |= !term.empty();
      at = matcher_.match().data() + matcher_.match().size();
    }
    terms_.flush();
    normalizer_.clear();
    missed_ |= !any;
  }

  std::string_view removed_by() const override { return missed_ ? "--token-pattern" : ""; }

 private:
  Matcher matcher_;
  Normalizer normalizer_;
  bool folds_;
  TermBuffer terms_;
  bool missed_ = false;
};

}  // namespace

std::unique_ptr<Analyzer> make_pattern_tokenizer(const Regex& pattern, const CharTable& table) {
  return std::make_unique<PatternTokenizer>(pattern, table);
}

MatchMerger::MatchMerger(const std::vector<Regex>& patterns) {
  searches_.reserve(patterns.size());
  for (const Regex& pattern : patterns) searches_.push_back({Matcher(pattern), std::nullopt});
}

void MatchMerger::start(std::string_view text, std::size_t from) {
  text_ = text;
  for (Search& search : searches_) advance(search, text.data() + from);
}

std::optional<std::string_view> MatchMerger::next() {
  Search* earliest = nullptr;
  std::optional<std::string_view> match;
  for (Search& search : searches_) {
    if (search.match && (!match || search.match->data() < match->data())) {
      earliest = &search;
      match = search.match;
    }
  }
  if (match) advance(*earliest, match->data() + match->size());
  return match;
}

void MatchMerger::skip_to(const char* at) {
  for (Search& search : searches_) {
    if (search.match && search.match->data() < at) advance(search, at);
  }
}

void MatchMerger::advance(Search& search, const char* from) {
  search.match.reset();
  if (find_nonempty(search.matcher, text_, from)) search.match = search.matcher.match();
}

}  // namespace tfidf
