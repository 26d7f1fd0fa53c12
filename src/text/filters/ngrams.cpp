#include "text/filters/ngrams.hpp"

#include "text/filters/ngram_line.hpp"
#include "text/term_buffer.hpp"

namespace tfidf {
namespace {

class WordNgrams final : public TermFilter {
 public:
  explicit WordNgrams(NgramRange range) : range_(range), line_(range) {}

  void start(TermSink& next) override {
    line_.start(next);
    words_ = 0;
  }

  void add(std::span<const std::string_view> terms) override {
    for (const std::string_view term : terms) line_.push_back(term);
    words_ += terms.size();
    const std::size_t held = line_.size();
    if (held >= range_.max && (held - range_.max >= TermBuffer::capacity || is_long())) {
      const std::size_t complete = held - range_.max + 1;
      has_grown_ |= is_long();
      line_.emit(complete);
      line_.forget(complete);
    }
  }

  void finish() override {
    line_.emit(line_.size());
    removed_ |= words_ != 0 && words_ < range_.min;
    if (has_grown_ || is_long()) line_.release();
    has_grown_ = false;
  }

  std::string_view removed_by() const override { return removed_ ? "--ngrams" : ""; }

 private:
  bool is_long() const { return line_.bytes() > (std::size_t{256} << 10); }

  NgramRange range_;
  NgramLine<true> line_;
  std::size_t words_ = 0;  ///< the number of words so far in this document
  bool has_grown_ = false;
  bool removed_ = false;
};

}  // namespace

std::unique_ptr<TermFilter> make_word_ngrams(NgramRange range) {
  return std::make_unique<WordNgrams>(range);
}

}  // namespace tfidf
