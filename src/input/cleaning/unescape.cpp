#include "input/bytes/search.hpp"
#include "input/cleaning/cleaning.hpp"

namespace tfidf {

std::string_view unescape_white_space(std::string_view text, Buffer<char>& into) {
  constexpr std::string_view letters = "ntr";
  constexpr std::string_view spaces = "\n\t\r";
  into.clear();
  std::size_t copied = 0;
  for (std::size_t at = 0; (at = find_any(text, at, '\\')) + 1 < text.size(); ++at) {
    const std::size_t letter = letters.find(text[at + 1]);
    if (letter == not_found) continue;
    into.append(text.substr(copied, at - copied));
    into.push_back(spaces[letter]);
    copied = at + 2;
  }
  if (copied == 0) return text;
  into.append(text.substr(copied));
  return into.view();
}

}  // namespace tfidf
