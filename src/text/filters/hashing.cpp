#include "text/filters/hashing.hpp"

#include <bit>
#include <charconv>
#include <cstring>
#include <utility>

#include "text/term_buffer.hpp"

namespace tfidf {
namespace {

class HashingAnalyzer final : public Analyzer, TermSink {
 public:
  HashingAnalyzer(std::unique_ptr<Analyzer> analyzer, std::uint32_t columns)
      : analyzer_(std::move(analyzer)), columns_(columns) {}

  void analyze(std::string_view text, TermSink& sink) override {
    hashed_.start(sink);
    analyzer_->analyze(text, *this);
    hashed_.flush();
  }

  std::string_view removed_by() const override { return analyzer_->removed_by(); }

 private:
  void add(std::span<const std::string_view> terms) override {
    constexpr std::size_t most_digits = 10;
    for (const std::string_view term : terms) {
      char* const digits = hashed_.scratch(most_digits);
      const std::uint32_t column = hashed_column(term_hash(term), columns_);
      hashed_.add({digits, std::to_chars(digits, digits + most_digits, column).ptr});
    }
  }

  std::unique_ptr<Analyzer> analyzer_;
  std::uint32_t columns_;
  TermBuffer hashed_;
};

std::uint32_t scramble_word(std::uint32_t word) {
  return std::rotl(word * 0xcc9e2d51, 15) * 0x1b873593;
}

}  // namespace

std::int32_t term_hash(std::string_view term) {
  std::uint32_t hash = 0;
  std::size_t at = 0;
  for (std::uint32_t word = 0; at + sizeof word <= term.size(); at += sizeof word) {
    std::memcpy(&word, term.data() + at, sizeof word);
    hash = std::rotl(hash ^ scramble_word(word), 13) * 5 + 0xe6546b64;
  }
  std::uint32_t rest = 0;
  for (std::size_t last = term.size(); last > at; --last)
    rest = rest << 8 | (term[last - 1] & 0xff);
  hash ^= scramble_word(rest) ^ static_cast<std::uint32_t>(term.size());
  hash = (hash ^ hash >> 16) * 0x85ebca6b;
  hash = (hash ^ hash >> 13) * 0xc2b2ae35;
  return static_cast<std::int32_t>(hash ^ hash >> 16);
}

std::unique_ptr<Analyzer> with_hashing(std::unique_ptr<Analyzer> analyzer, std::uint32_t columns) {
  return std::make_unique<HashingAnalyzer>(std::move(analyzer), columns);
}

}  // namespace tfidf
