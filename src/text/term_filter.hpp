#pragma once

#include <string_view>

#include "text/analyzer.hpp"

namespace tfidf {

/// A step after the tokenizer, which receives terms and passes on other terms. Each thread has its
/// own.
class TermFilter : public TermSink {
 public:
  virtual ~TermFilter() = default;

  /// Begins a document, whose terms will go to `next`.
  virtual void start(TermSink& next) = 0;

  /// Ends the document. A filter that holds terms back must send them on now.
  virtual void finish() {}

  /// Names this filter's option if it has removed anything. See `Analyzer::removed_by`.
  virtual std::string_view removed_by() const { return {}; }
};

}  // namespace tfidf
