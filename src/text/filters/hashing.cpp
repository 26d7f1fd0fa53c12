#include "text/filters/hashing.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cstring>

namespace tfidf {
namespace {

class HashingRule final : public WordRule {
 public:
  explicit HashingRule(std::uint32_t columns) : columns_(columns) {}

  void apply(std::span<std::string_view> words) override {
    for (std::size_t at = 0; at < words.size(); ++at) {
      if (words[at].empty()) continue;
      const std::uint32_t column = hashed_column(padded_term_hash(words[at]), columns_);
      char* const digits = digits_[at].data();
      words[at] = {digits, std::to_chars(digits, digits + digits_[at].size(), column).ptr};
    }
  }

 private:
  std::uint32_t columns_;
  std::array<std::array<char, 16>, most_words> digits_{};
};

std::uint32_t scramble_word(std::uint32_t word) {
  return std::rotl(word * 0xcc9e2d51, 15) * 0x1b873593;
}

std::uint32_t word_at(const char* bytes) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

std::uint32_t absorb_word(std::uint32_t hash, std::uint32_t word) {
  return std::rotl(hash ^ scramble_word(word), 13) * 5 + 0xe6546b64;
}

/// `rest` is the up to three bytes that follow the last whole word.
std::int32_t finish_hash(std::uint32_t hash, std::uint32_t rest, std::size_t size) {
  hash ^= scramble_word(rest) ^ static_cast<std::uint32_t>(size);
  hash = (hash ^ hash >> 16) * 0x85ebca6b;
  hash = (hash ^ hash >> 13) * 0xc2b2ae35;
  return static_cast<std::int32_t>(hash ^ hash >> 16);
}

}  // namespace

std::int32_t term_hash(std::string_view term) {
  const std::size_t whole = term.size() / 4 * 4;
  std::uint32_t hash = 0;
  for (std::size_t at = 0; at < whole; at += 4) hash = absorb_word(hash, word_at(&term[at]));
  std::uint32_t rest = 0;
  term.copy(reinterpret_cast<char*>(&rest), sizeof rest, whole);
  return finish_hash(hash, rest, term.size());
}

// The end of a loop over the term would be a mispredicted branch. It is faster always to hash three
// 32-bit words, and then pick the state for the term's length.
std::int32_t padded_term_hash(std::string_view term) {
  if (term.size() >= 16) return term_hash(term);
  std::array<std::uint32_t, 4> after_words{};
  for (std::size_t word = 0; word < 3; ++word) {
    after_words[word + 1] = absorb_word(after_words[word], word_at(term.data() + 4 * word));
  }
  const std::size_t words = term.size() / 4;
  const std::uint32_t rest = word_at(term.data() + 4 * words) & ((1U << term.size() % 4 * 8) - 1);
  return finish_hash(after_words[words], rest, term.size());
}

std::unique_ptr<WordRule> make_hashing_rule(std::uint32_t columns) {
  return std::make_unique<HashingRule>(columns);
}

}  // namespace tfidf
