#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "output/cells/passage.hpp"

namespace tfidf {

struct FittedText {
  std::string text;
  unsigned width = 0;  ///< in terminal cells
};

/// Whether each byte is safe to show, and takes one terminal cell.
inline bool is_plain_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte >= 0x20 && byte < 0x7f; });
}

/// Makes text safe to show, and measures it as a terminal does. For one thread at a time.
class TextFitter {
 public:
  TextFitter();
  ~TextFitter();

  /// What is wider than `width` is cut between two graphemes, and ends in an ellipsis.
  FittedText fit(std::string_view text, unsigned width);

  /// Breaks lines between words, and within a word that is too long. The escape sequence
  /// `mark_style` goes before each marked stretch, unless it is empty. There is at least one line.
  std::vector<FittedText> wrap(const Passage& passage, unsigned width, std::string_view mark_style);

 private:
  struct Breaks;

  std::unique_ptr<Breaks> graphemes_;  ///< opened for the first text outside ASCII
  std::unique_ptr<Breaks> lines_;      ///< opened for the first text that is wrapped
};

}  // namespace tfidf
