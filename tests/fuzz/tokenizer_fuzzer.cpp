// The tokenizers and the filters after them. Every term must be UTF-8, and an analyzer must carry
// nothing from one text into the next. The first byte picks the settings.
#include <cstdlib>
#include <deque>

#include "support/text.hpp"
#include "text/terms_of.hpp"

namespace tfidf::testing {
namespace {

std::deque<TermRules> compile_choices() {
  const std::vector<TermSettings> choices{
      {},
      {.drop_links = true},
      {.tokenizer = Tokenizer::sklearn},
      {.tokenizer = Tokenizer::tweets},
      {.tokenizer = Tokenizer::logs},
      {.tokenizer = Tokenizer::whitespace},
      {.tokenizer = Tokenizer::tweets, .keep_case = true, .strip_accents = true},
      {.tokenizer = Tokenizer::logs, .keep_case = true, .ngrams = {1, 3}},
      {.stop_words = {"the"}, .strip_accents = true, .locale = "tr", .min_length = 2},
      {.char_ngrams = NgramRange{2, 4}},
      {.char_ngrams = NgramRange{1, 3}, .across_words = true},
      {.terms = {"disk", "disk full", "東京"}},
      {.token_pattern = R"(\w+)", .ignore_patterns = {R"(\d+)"}, .keep_patterns = {R"(c\+\+)"}},
  };
  std::deque<TermRules> rules;
  for (const TermSettings& settings : choices) rules.emplace_back(settings);
  return rules;
}

void tokenize(std::uint8_t choice, std::string_view text) {
  static const std::deque<TermRules> choices = compile_choices();
  const auto analyzer = choices[choice % choices.size()].make_analyzer();
  const Terms terms = terms_of(*analyzer, text);
  for (const std::string& term : terms) {
    if (!is_utf8(term)) std::abort();
  }
  if (terms_of(*analyzer, text) != terms) std::abort();
}

}  // namespace
}  // namespace tfidf::testing

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const std::string_view text(reinterpret_cast<const char*>(data) + 1, size - 1);
  if (tfidf::is_utf8(text)) tfidf::testing::tokenize(data[0], text);
  return 0;
}
