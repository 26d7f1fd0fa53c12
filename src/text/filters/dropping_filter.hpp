#pragma once

#include <span>
#include <string_view>
#include <utility>

#include "text/term_buffer.hpp"
#include "text/term_filter.hpp"

namespace tfidf {

/// Drops the terms for which `drops` is true, on behalf of `option`.
template <class Predicate>
class DroppingFilter final : public TermFilter {
 public:
  DroppingFilter(std::string_view option, Predicate drops)
      : option_(option), drops_(std::move(drops)) {}

  void start(TermSink& next) override { kept_.start(next); }

  void add(std::span<const std::string_view> terms) override {
    for (const std::string_view term : terms) {
      if (drops_(term)) {
        removed_ = true;
      } else {
        kept_.add(term);
      }
    }
    kept_.flush();
  }

  std::string_view removed_by() const override { return removed_ ? option_ : ""; }

 private:
  std::string_view option_;
  Predicate drops_;
  TermBuffer kept_;
  bool removed_ = false;
};

}  // namespace tfidf
