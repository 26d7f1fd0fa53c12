#include "text/filters/ngrams.hpp"

#include "text/filters/ngram_line.hpp"
#include "text/term_buffer.hpp"
#include "text/unicode/utf8.hpp"

#include <cstdint>
#include <cstring>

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

class CharNgrams final : public TermFilter {
 public:
  explicit CharNgrams(NgramRange range) : range_(range) {}

  void start(TermSink& next) override { grams_.start(next); }

  void add(std::span<const std::string_view> terms) override {
    for (const std::string_view term : terms) {
      char* spaced = grams_.scratch(term.size() + 2);
      const bool is_ascii = copy_padded(term, spaced + 1);
      spaced[0] = spaced[term.size() + 1] = ' ';
      if (is_ascii) {
        add_ascii_grams({spaced, term.size() + 2});
      } else {
        add_grams(spaced, spaced + term.size() + 2);
      }
    }
    grams_.flush();
  }

 private:
  /// Copies eight bytes at a time, and returns whether the term is all ASCII.
  static bool copy_padded(std::string_view term, char* to) {
    std::uint64_t bits = 0;
    for (std::size_t at = 0;; at += sizeof bits) {
      std::uint64_t bytes = 0;
      std::memcpy(&bytes, term.data() + at, sizeof bytes);
      std::memcpy(to + at, &bytes, sizeof bytes);
      if (const std::size_t left = term.size() - at; left <= sizeof bytes) {
        return ((bits | bytes << 8 * (sizeof bytes - left)) & 0x8080'8080'8080'8080) == 0;
      }
      bits |= bytes;
    }
  }

  /// Gives what `add_grams` would, without waiting for each character's length.
  void add_ascii_grams(std::string_view word) {
    for (std::size_t length = range_.min; length <= range_.max; ++length) {
      if (length >= word.size()) return grams_.add(word);
      for (std::size_t from = 0; from + length <= word.size(); ++from) {
        grams_.add({word.data() + from, length});
      }
    }
  }

  void add_grams(const char* begin, const char* end) {
    const char* first_end = begin;
    for (unsigned length = 1; length <= range_.max; ++length) {
      first_end += utf8::length(*first_end);
      if (first_end == end) return grams_.add(utf8::between(begin, end));
      if (length < range_.min) continue;
      for (const char *from = begin, *to = first_end;;) {
        grams_.add(utf8::between(from, to));
        if (to == end) break;
        from += utf8::length(*from);
        to += utf8::length(*to);
      }
    }
  }

  NgramRange range_;
  TermBuffer grams_;
};

}  // namespace

std::unique_ptr<TermFilter> make_word_ngrams(NgramRange range) {
  return std::make_unique<WordNgrams>(range);
}

std::unique_ptr<TermFilter> make_char_ngrams(NgramRange range) {
  return std::make_unique<CharNgrams>(range);
}

}  // namespace tfidf
