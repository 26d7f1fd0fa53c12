#pragma once

#include <cstddef>
#include <vector>

namespace tfidf {

/// Byte offsets in a text, at the edges of characters.
struct TextSpan {
  std::size_t begin;
  std::size_t end;
};

/// In rising order. None is empty, and no two overlap.
using TextSpans = std::vector<TextSpan>;

}  // namespace tfidf
