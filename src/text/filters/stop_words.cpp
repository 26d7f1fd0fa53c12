#include "text/filters/stop_words.hpp"

#include "text/term_buffer.hpp"
#include "text/unicode/normalizer.hpp"

namespace tfidf {
namespace {

class StopFilter final : public TermFilter {
 public:
  explicit StopFilter(const WordList& words) : words_(words) {}

  void start(TermSink& next) override { kept_.start(next); }

  void add(std::span<const std::string_view> terms) override {
    for (const std::string_view term : terms) {
      if (words_.find(term)) {
        removed_ = true;
      } else {
        kept_.add(term);
      }
    }
    kept_.flush();
  }

  std::string_view removed_by() const override { return removed_ ? "--stop-words" : ""; }

 private:
  const WordList& words_;
  TermBuffer kept_;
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

std::unique_ptr<TermFilter> make_stop_filter(const WordList& words) {
  return std::make_unique<StopFilter>(words);
}

}  // namespace tfidf
