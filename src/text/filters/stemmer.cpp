#include "text/filters/stemmer.hpp"

#include <xxhash.h>

#include <array>
#include <cstdint>

#include "text/filters/snowball.hpp"
#include "text/term_buffer.hpp"

namespace tfidf {
namespace {

class Stemmer final : public TermFilter {
 public:
  Stemmer(const std::string& language, bool keep_tags)
      : snowball_(language), keep_tags_(keep_tags) {
    cache_.resize(cache_entries);
  }

  void start(TermSink& next) override { stems_.start(next); }

  void add(std::span<const std::string_view> terms) override {
    for (const std::string_view term : terms) {
      const bool is_tag = term[0] == '#' || term[0] == '@' || term[0] == '<';
      const std::string_view stem =
          (keep_tags_ && is_tag) || term.size() > longest_word ? term : cached_stem(term);
      if (stem.data() == term.data() || stem.empty()) {
        stems_.add(term);
      } else {
        stems_.add_copy(stem);
      }
    }
    stems_.flush();
  }

 private:
  // Longer terms are left unstemmed: they are not real words, and some stemmers take quadratic
  // time.
  static constexpr std::size_t longest_word = 256;
  static constexpr std::size_t cache_entries = 16384;

  /// A word followed by its stem. The struct fills one cache line.
  struct CachedStem {
    std::uint8_t word_size;
    std::uint8_t stem_size;
    std::array<char, 62> bytes;
  };

  /// The result is valid until the next call.
  std::string_view cached_stem(std::string_view word) {
    CachedStem& entry = cache_[XXH3_64bits(word.data(), word.size()) % cache_entries];
    if (word == std::string_view(entry.bytes.data(), entry.word_size)) {
      return {entry.bytes.data() + entry.word_size, entry.stem_size};
    }
    const std::string_view stem = snowball_.stem(word);
    if (word.size() + stem.size() <= entry.bytes.size()) {
      entry.word_size = word.copy(entry.bytes.data(), word.size());
      entry.stem_size = stem.copy(entry.bytes.data() + word.size(), stem.size());
    }
    return stem;
  }

  Snowball snowball_;
  bool keep_tags_;
  Buffer<CachedStem> cache_;
  TermBuffer stems_;
};

}  // namespace

std::unique_ptr<TermFilter> make_stemmer(const std::string& language, bool keep_tags) {
  return std::make_unique<Stemmer>(language, keep_tags);
}

}  // namespace tfidf
