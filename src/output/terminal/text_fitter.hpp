#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace tfidf {

struct FittedText {
  std::string text;
  unsigned width = 0;  ///< in terminal cells
};

/// Makes text safe to show, and measures it as a terminal does. For one thread at a time.
class TextFitter {
 public:
  TextFitter();
  ~TextFitter();

  /// What is wider than `width` is cut between two graphemes, and ends in an ellipsis.
  FittedText fit(std::string_view text, unsigned width);

 private:
  struct Graphemes;
  std::unique_ptr<Graphemes> graphemes_;  ///< opened for the first text outside ASCII
};

}  // namespace tfidf
