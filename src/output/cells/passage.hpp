#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "text/marks/text_span.hpp"

namespace tfidf {

/// The part of a text that a table or report shows, with the words to highlight in it.
struct Passage {
  static constexpr std::size_t most_characters = 1000;

  /// If the text has more than `characters`, this takes the part with the most marks, and puts `…`
  /// at each cut.
  static Passage of(std::string_view text, const TextSpans& marks = {},
                    std::size_t characters = most_characters);

  /// Calls `visit` with each stretch of the text, and with whether it is marked.
  template <class Visit>
  void for_each_stretch(Visit visit) const {
    const std::string_view all = text;
    std::size_t at = 0;
    for (const auto [begin, end] : marks) {
      visit(all.substr(at, begin - at), false);
      visit(all.substr(begin, end - begin), true);
      at = end;
    }
    visit(all.substr(at), false);
  }

  std::string text;
  TextSpans marks;
  bool is_cut = false;
};

}  // namespace tfidf
