// The built-in segmenter. Its words must cover any run, and the tokenizers that use it must give
// terms that are UTF-8. The first byte picks the tokenizer, and is the character around the run.
#include <array>
#include <cstdlib>

#include "text/japanese_words.hpp"
#include "text/terms_of.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tfidf;
  if (size == 0) return 0;
  const std::string_view text(reinterpret_cast<const char*>(data) + 1, size - 1);
  if (!is_utf8(text)) return 0;
  if (!testing::words_cover(data[0], text, data[0])) std::abort();

  static const std::array choices = {
      TermRules({.tokenizer = Tokenizer::words, .segmenter = Segmenter::builtin}),
      TermRules({.tokenizer = Tokenizer::tweets, .segmenter = Segmenter::builtin}),
      TermRules({.tokenizer = Tokenizer::logs, .segmenter = Segmenter::builtin, .locale = "ja"})};
  const auto analyzer = choices[data[0] % choices.size()].make_analyzer();
  for (const std::string& term : testing::terms_of(*analyzer, text)) {
    if (!is_utf8(term)) std::abort();
  }
  return 0;
}
