#include "text/filters/min_length.hpp"

#include "text/unicode/utf8.hpp"

namespace tfidf {

std::unique_ptr<WordRule> make_length_rule(unsigned characters) {
  const auto is_short = [characters](std::string_view term) {
    unsigned count = 0;
    for (std::size_t at = 0; at < term.size() && count < characters; ++count)
      at += utf8::length(term[at]);
    return count < characters;
  };
  return std::make_unique<DroppingRule<decltype(is_short)>>("--min-length", is_short);
}

}  // namespace tfidf
