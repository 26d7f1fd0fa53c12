#include "text/filters/ngrams.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "text/term_buffer.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

/// Copies the words into one line, with a space after each. Every n-gram is then a substring of
/// that line, and needs no copy of its own.
class WordNgrams final : public TermFilter {
 public:
  explicit WordNgrams(NgramRange range) : range_(range) {}

  void start(TermSink& next) override {
    grams_.start(next);
    line_.clear();
    starts_.assign(1, 0);
    words_ = 0;
  }

  void add(std::span<const std::string_view> terms) override {
    for (const std::string_view term : terms) {
      char* to = line_.room(term.size() + 1);
      if (term.size() <= 16) {
        std::memcpy(to, term.data(), 16);
      } else {
        std::memcpy(to, term.data(), term.size());
      }
      to[term.size()] = ' ';
      line_.set_end(to + term.size() + 1);
      starts_.push_back(line_.size());
    }
    words_ += terms.size();
    if (held() >= range_.max && (held() - range_.max >= TermBuffer::capacity || is_long())) {
      const std::size_t complete = held() - range_.max + 1;
      emit(complete);
      forget(complete);
    }
  }

  void finish() override {
    emit(held());
    removed_ |= words_ != 0 && words_ < range_.min;
    if (has_grown_ || is_long()) line_ = {};
    has_grown_ = false;
  }

  std::string_view removed_by() const override { return removed_ ? "--ngrams" : ""; }

 private:
  std::size_t held() const { return starts_.size() - 1; }
  bool is_long() const { return line_.size() > (std::size_t{256} << 10); }

  /// Sends on the n-grams that start at the first `count` words in the line.
  void emit(std::size_t count) {
    for (std::size_t first = 0; first < count; ++first) {
      const std::size_t last = std::min(first + range_.max, held());
      for (std::size_t end = first + range_.min; end <= last; ++end) {
        grams_.add({line_.data() + starts_[first], starts_[end] - starts_[first] - 1});
      }
    }
    grams_.flush();
  }

  /// Removes the first `count` words from the line.
  void forget(std::size_t count) {
    has_grown_ |= is_long();
    const std::size_t bytes = starts_[count];
    std::memmove(line_.data(), line_.data() + bytes, line_.size() - bytes);
    line_.resize(line_.size() - bytes);
    starts_.erase(starts_.begin(), starts_.begin() + static_cast<std::ptrdiff_t>(count));
    for (std::size_t& offset : starts_) offset -= bytes;
  }

  NgramRange range_;
  Buffer<char> line_;
  std::vector<std::size_t> starts_;  ///< each word's offset in `line_`, then the line's end
  std::size_t words_ = 0;            ///< the number of words so far in this document
  TermBuffer grams_;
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
      spaced[0] = spaced[term.size() + 1] = ' ';
      term.copy(spaced + 1, term.size());
      add_grams(spaced, spaced + term.size() + 2);
    }
    grams_.flush();
  }

 private:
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
