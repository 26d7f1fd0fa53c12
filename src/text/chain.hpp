#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "text/analyzer.hpp"
#include "text/term_filter.hpp"
#include "text/tokenizers/patterns.hpp"

namespace tfidf {

/// A tokenizer together with the steps that run before and after it. `Steps` lists them in order.
class Chain final : public Analyzer, LineEnds {
 public:
  using Filters = std::vector<std::unique_ptr<TermFilter>>;

  struct Steps {
    MatchMerger ignored;
    MatchMerger kept;
    std::unique_ptr<Analyzer> tokenizer;
    Filters word_filters;  ///< matches of `kept` bypass these
    Filters term_filters;
  };

  explicit Chain(Steps steps) : steps_(std::move(steps)) {}

  void analyze(std::string_view text, TermSink& sink) override;
  bool analyze_lines(std::string_view lines, TermSink& sink, LineEnds& ends) override;
  void assume_japanese(bool value) override;
  std::string_view removed_by() const override;

 private:
  void start_filters();
  void finish_filters();
  void end_line(bool has_words) override;

  /// Analyzes a part of `text` that lies between two ignored matches.
  void analyze_between(std::string_view text, const char* from, const char* to);

  Steps steps_;
  TermSink* sink_ = nullptr;
  LineEnds* line_ends_ = nullptr;
  TermSink* filter_input_ = nullptr;
  TermSink* filter_output_ = nullptr;
  bool has_ignored_ = false;
  bool assumes_japanese_ = false;
};

}  // namespace tfidf
