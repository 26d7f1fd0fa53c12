#include "text/link_fragments.hpp"

#include <algorithm>

namespace tfidf {

std::optional<std::string_view> link_fragment_note(
    const TermSettings& settings, std::uint64_t documents,
    const std::function<std::uint64_t(std::string_view term)>& df_of) {
  const bool cuts_links =
      (settings.tokenizer == Tokenizer::words || settings.tokenizer == Tokenizer::sklearn) &&
      settings.terms.empty() && !settings.token_pattern && !settings.char_ngrams && !settings.hash;
  constexpr std::uint64_t fewest_links = 5;
  if (!cuts_links || df_of("http") + df_of("https") < std::max(fewest_links, documents / 10))
    return std::nullopt;
  return "many terms are pieces of links; -t tweets drops links, and keeps hashtags and mentions";
}

}  // namespace tfidf
