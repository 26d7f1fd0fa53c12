#include "input/twitter/tweet_text.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace tfidf {

bool names_tweet_text(std::string_view path) {
  const std::string_view key = path.substr(path.rfind('.') + 1);
  return key == "text" || key == "full_text";
}

void unescape_tweet_text(std::string_view text, std::string& into) {
  // The last row leaves any other ampersand as it is.
  static constexpr auto escapes = std::to_array<std::pair<std::string_view, char>>(
      {{"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&", '&'}});
  into.clear();
  for (std::size_t at = 0; (at = text.find('&')) != std::string_view::npos;) {
    const auto* escape = std::ranges::find_if(
        escapes, [&](const auto& row) { return text.substr(at).starts_with(row.first); });
    into.append(text.substr(0, at)).push_back(escape->second);
    text.remove_prefix(at + escape->first.size());
  }
  into.append(text);
}

}  // namespace tfidf
