#pragma once

#include <string>
#include <string_view>

namespace tfidf {

struct Pcre2Pattern {
  std::string text;
  bool ascii_classes = false;  ///< it had Python's flag `(?a)`
};

/// Respells what only Python's `re` knows: the flags `u` and `a`, `\uXXXX`, `\UXXXXXXXX`,
/// `\N{name}` and `{,n}`. All else is left as it is.
Pcre2Pattern respell_python_pattern(std::string_view pattern);

}  // namespace tfidf
