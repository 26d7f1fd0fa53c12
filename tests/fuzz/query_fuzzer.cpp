// The quotes and cut words of a query. The first byte picks the tokenizer, the first line is the
// query, and the rest is a document.
#include <array>
#include <cstdlib>

#include "analyses/search/wording.hpp"
#include "support/text.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tfidf;
  if (size == 0) return 0;
  const std::string_view text(reinterpret_cast<const char*>(data) + 1, size - 1);
  if (!is_utf8(text)) return 0;
  const std::string_view query = text.substr(0, text.find('\n'));

  constexpr std::array tokenizers = {Tokenizer::words, Tokenizer::tweets, Tokenizer::logs,
                                     Tokenizer::whitespace};
  const Wording wording({.tokenizer = tokenizers[data[0] % tokenizers.size()]}, query);
  if (wording.unquoted().size() != query.size() || !is_utf8(wording.unquoted())) std::abort();
  Wording::Checker checker(wording);
  if (checker.check(text.substr(query.size())) > wording.cut_word_count()) std::abort();
  return 0;
}
