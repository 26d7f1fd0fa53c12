#include "text/tokenizers/patterns.hpp"

#include <algorithm>
#include <utility>

#include "text/term_buffer.hpp"
#include "text/unicode/normalizer.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

// Once a pattern's discarded matches add up to this many bytes, its searches are bounded. See
// `MatchMerger::next`.
constexpr std::size_t most_wasted_bytes = 4096;

class PatternTokenizer final : public Analyzer {
 public:
  PatternTokenizer(const Regex& pattern, const CharTable& table)
      : matcher_(pattern), normalizer_(table), folds_(table.changes_text()) {}

  void analyze(std::string_view text, TermSink& sink) override {
    if (text.empty()) return;
    if (folds_) text = normalizer_.fold(text);
    terms_.start(sink);
    const std::size_t group = matcher_.capture_count();
    bool any = false;
    for (bool found = matcher_.find(text); found; found = matcher_.find_next()) {
      const std::string_view term = matcher_.capture(group).value_or("");
      if (!term.empty()) terms_.add(term);
      any |= !term.empty();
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
  for (const Regex& pattern : patterns) searches_.push_back({Matcher(pattern), searches_.size()});
}

void MatchMerger::start(std::string_view text, std::size_t from) {
  text_ = text;
  for (Search& search : searches_) {
    search.match.reset();
    search.from = from;
    search.wasted_bytes = 0;
  }
}

// A pattern such as `id=.*` may match up to the end of a long line again and again, only to lose
// to an earlier match each time. So the patterns that have wasted most are tried last, and only
// where they could still win.
std::optional<std::string_view> MatchMerger::next() {
  Search* earliest = nullptr;
  const auto rank = [](const Search& search) {
    return std::pair(search.match->data(), search.pattern);
  };
  for (Search& search : searches_) {
    const bool is_bounded = earliest != nullptr && search.wasted_bytes > most_wasted_bytes;
    if (!search.match)
      find(search, is_bounded ? earliest->match->data() - text_.data() : text_.size());
    if (search.match && (earliest == nullptr || rank(search) < rank(*earliest))) earliest = &search;
  }
  if (earliest == nullptr) return std::nullopt;
  earliest->from = earliest->match->data() + earliest->match->size() - text_.data();
  return std::exchange(earliest->match, std::nullopt);
}

void MatchMerger::skip_to(const char* at) {
  bool has_wasted = false;
  for (Search& search : searches_) {
    if (search.match && search.match->data() < at) {
      search.wasted_bytes += std::exchange(search.match, std::nullopt)->size();
      has_wasted |= search.wasted_bytes > most_wasted_bytes;
    }
    search.from = std::max<std::size_t>(search.from, at - text_.data());
  }
  if (has_wasted) std::ranges::sort(searches_, {}, &Search::wasted_bytes);
}

/// Looks for a match that is not empty, and starts no later than byte `last_start`.
void MatchMerger::find(Search& search, std::size_t last_start) {
  while (search.from < text_.size() && search.from <= last_start) {
    std::size_t tried = last_start;
    if (search.matcher.find(text_, search.from, last_start)) {
      const std::string_view match = search.matcher.match();
      if (!match.empty()) {
        search.match = match;
        return;
      }
      tried = match.data() - text_.data();
    }
    search.from = tried < text_.size() ? tried + utf8::length(text_[tried]) : tried;
  }
}

}  // namespace tfidf
