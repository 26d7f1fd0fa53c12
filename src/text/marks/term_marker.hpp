#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "options/term_settings.hpp"
#include "text/marks/text_span.hpp"

namespace tfidf {

using TermSet = std::set<std::string, std::less<>>;

/// Finds the words of a text that gave certain terms, so that they can be marked for a reader. It
/// looks at the first 64 KiB. Character n-grams and hashed terms are no words, and are never found.
/// Thread-safe, and far slower than counting.
class TermMarker {
 public:
  /// `settings` must outlive the marker. They are compiled when the first text needs them.
  explicit TermMarker(const TermSettings& settings);
  ~TermMarker();

  TermSet terms_of(std::string_view text) const;

  /// Words that have only spaces between them make one span.
  TextSpans find(std::string_view text, const TermSet& wanted) const;

 private:
  class Analyzers;
  std::unique_ptr<Analyzers> analyzers_;
};

}  // namespace tfidf
