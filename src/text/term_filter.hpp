#pragma once

#include <string_view>

#include "text/analyzer.hpp"

namespace tfidf {

/// A step after the tokenizer: terms in, other terms out. One per thread.
class TermFilter : public TermSink {
 public:
  virtual ~TermFilter() = default;

  /// A document begins, and its terms go to `next`.
  virtual void start(TermSink& next) = 0;

  /// The document has ended. Only a filter that holds terms back needs to know.
  virtual void finish() {}

  /// As `Analyzer::removed_by`.
  virtual std::string_view removed_by() const { return {}; }
};

}  // namespace tfidf
