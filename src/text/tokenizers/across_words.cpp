#include "text/tokenizers/across_words.hpp"

#include <algorithm>

#include "text/filters/ngram_line.hpp"
#include "text/unicode/normalizer.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

class NgramsAcrossWords final : public Analyzer {
 public:
  NgramsAcrossWords(NgramRange range, const CharTable& table)
      : range_(range),
        table_(table),
        normalizer_(table, Markup::none, {}, window_bytes),
        line_(range) {}

  void analyze(std::string_view text, TermSink& sink) override {
    line_.start(sink);
    after_space_ = false;
    const char* end = text.data() + text.size();
    for (const char* at = text.data(); at != end;) {
      normalizer_.clear();
      at = normalizer_.append(text, at);
      // Without folding, a window can end inside a character.
      while (at != end && utf8::is_continuation(*at)) at = normalizer_.append(text, at);
      const Masks folded = normalizer_.scan_held(normalizer_.held().size());
      add_characters(folded.begin(), folded.end());
      // The last character may yet turn into a space, so no n-gram may reach it until the end.
      const std::size_t waiting = at == end ? 0 : std::min<std::size_t>(line_.size(), range_.max);
      line_.emit(line_.size() - waiting);
      line_.forget(line_.size() - waiting);
    }
  }

  std::string_view removed_by() const override { return {}; }

 private:
  static constexpr std::size_t window_bytes = 4096;

  void add_characters(const char* at, const char* end) {
    static constexpr char padded_space[16] = " ";
    while (at < end) {
      const char* start = at;
      const bool is_space = !table_[utf8::next(at)].is(CharInfo::word);
      if (is_space && after_space_) {
        line_.pop_back();
        line_.push_back({padded_space, 1});
      } else {
        line_.push_back(utf8::between(start, at));
      }
      after_space_ = is_space;
    }
  }

  NgramRange range_;
  const CharTable& table_;
  Normalizer normalizer_;
  NgramLine<false> line_;
  bool after_space_ = false;
};

}  // namespace

std::unique_ptr<Analyzer> make_ngrams_across_words(NgramRange range, const CharTable& table) {
  return std::make_unique<NgramsAcrossWords>(range, table);
}

}  // namespace tfidf
