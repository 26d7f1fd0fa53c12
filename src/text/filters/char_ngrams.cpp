#include "text/filters/char_ngrams.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

#include "options/checks.hpp"
#include "text/term_buffer.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

/// Gathers the n-grams of short ASCII words. The processor cannot predict how long a word is, so
/// this writes a fixed number of n-grams at a time, and keeps those that the word has.
class AsciiGrams {
 public:
  static constexpr std::size_t longest_word = 32;

  explicit AsciiGrams(NgramRange range) : range_(range) {}

  /// The word must be padded, and no longer than `longest_word`.
  static bool is_ascii(std::string_view word) {
    const auto ascii_prefix = [](const char* text) -> std::size_t {
      std::array<std::uint64_t, 2> halves;
      std::memcpy(&halves, text, sizeof halves);
      const std::size_t first = std::countr_zero(halves[0] & high_bits) / 8;
      return first + first / 8 * (std::countr_zero(halves[1] & high_bits) / 8);
    };
    if (word.size() <= step) return ascii_prefix(word.data()) >= word.size();
    return ascii_prefix(word.data()) + ascii_prefix(&word[word.size() - step]) == 2 * step;
  }

  void start(TermSink& sink) {
    sink_ = &sink;
    text_size_ = edge_count_ = 0;
  }

  void add(std::string_view word) {
    const std::size_t size = word.size() + 2;
    if (edge_count_ + 2 * (size * range_.max + step) > edges_.size() ||
        text_size_ + size + step > text_.size()) {
      flush();
    }
    const std::size_t begin = std::exchange(text_size_, text_size_ + size);
    std::memcpy(&text_[begin + 1], word.data(), step);
    if (word.size() > step)
      std::memcpy(&text_[begin + size - 1 - step], &word[word.size() - step], step);
    text_[begin] = text_[begin + size - 1] = ' ';

    std::uint16_t* edges = &edges_[edge_count_];
    for (std::size_t length = std::min<std::size_t>(range_.min, size); length <= range_.max;
         ++length) {
      const std::size_t count = size + 1 - std::min(length, size + 1);
      for (std::size_t first = 0; first == 0 || first < count; first += step) {
        write_edges(edges + 2 * first, begin + first, length);
      }
      edges += 2 * count;
    }
    edge_count_ = edges - edges_.data();
  }

  void flush() {
    if (edge_count_ > 0) sink_->add_runs({text_.data(), {edges_.data(), edge_count_}});
    text_size_ = edge_count_ = 0;
  }

 private:
  static constexpr std::size_t step = 16;
  static constexpr std::uint64_t high_bits = 0x8080'8080'8080'8080;

  /// Writes the edges of `step` n-grams that start one byte apart.
  static void write_edges(std::uint16_t* to, std::size_t begin, std::size_t length) {
    using FourGrams = std::uint32_t __attribute__((vector_size(16)));
    constexpr std::uint32_t both_edges = 0x1'0001;
    FourGrams grams = FourGrams{0, 1, 2, 3} * both_edges +
                      static_cast<std::uint32_t>(begin * both_edges + (length << 16));
    for (std::size_t first = 0; first < step; first += 4, grams += 4 * both_edges) {
      std::memcpy(to + 2 * first, &grams, sizeof grams);
    }
  }

  NgramRange range_;
  TermSink* sink_ = nullptr;
  std::array<char, 2048> text_{};
  std::size_t text_size_ = 0;
  std::array<std::uint16_t, 4096> edges_{};
  std::size_t edge_count_ = 0;

  static_assert(2 * ((longest_word + 2) * longest_ngram + step) <=
                std::tuple_size_v<decltype(edges_)>);
};

class CharNgrams final : public TermFilter {
 public:
  explicit CharNgrams(NgramRange range) : range_(range), ascii_grams_(range) {}

  void start(TermSink& next) override {
    grams_.start(next);
    ascii_grams_.start(next);
  }

  void add(std::span<const std::string_view> terms) override { add_words(terms); }
  void add_runs(const TermRuns& terms) override { add_words(terms); }

 private:
  /// Only one of the two buffers holds n-grams at any time, which keeps them in order.
  template <class Words>
  void add_words(const Words& words) {
    for (std::size_t index = 0; index < words.size(); ++index) {
      const std::string_view word = words[index];
      if (word.size() <= AsciiGrams::longest_word && AsciiGrams::is_ascii(word)) {
        grams_.flush();
        ascii_grams_.add(word);
      } else {
        ascii_grams_.flush();
        add_any(word);
      }
    }
    grams_.flush();
    ascii_grams_.flush();
  }

  void add_any(std::string_view word) {
    char* const begin = grams_.scratch(word.size() + 2);
    char* const end = begin + word.size() + 2;
    word.copy(begin + 1, word.size());
    begin[0] = end[-1] = ' ';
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
  AsciiGrams ascii_grams_;
  TermBuffer grams_;
};

}  // namespace

std::unique_ptr<TermFilter> make_char_ngrams(NgramRange range) {
  return std::make_unique<CharNgrams>(range);
}

}  // namespace tfidf
