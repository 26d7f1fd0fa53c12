// A parsing helper shared by the functions that recognise values in logs.
#pragma once

#include <cstddef>

#include "text/tokenizers/short_words.hpp"

namespace tfidf {

/// The end of a number of `least` to `most` digits at `at`; null if there is none.
inline const char* number_of(std::ptrdiff_t least, std::ptrdiff_t most, const char* at) {
  const char* end = skip_digits(at);
  return end - at >= least && end - at <= most ? end : nullptr;
}

}  // namespace tfidf
