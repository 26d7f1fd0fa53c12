#pragma once

#include <span>
#include <string_view>

#include "input/cleaning/cleaning.hpp"
#include "pipeline/feed.hpp"
#include "pipeline/graphs/graphs.hpp"
#include "weights/weighed_batch.hpp"

namespace tfidf {

/// Weighs a few documents on the calling thread, in less time than a graph takes to start. Making
/// one takes far longer than weighing a short document, so it is worth keeping.
class DirectWeigher {
 public:
  DirectWeigher(const TermRules& rules, std::size_t longest_run) {
    lane_.analyzer = rules.make_analyzer(longest_run);
  }

  Analyzer& analyzer() const { return *lane_.analyzer; }

  /// A padded copy of the text, valid until the next call.
  std::span<char> pad(std::string_view text) {
    padded_.resize(text.size());
    text.copy(padded_.data(), text.size());
    return padded_;
  }

  /// Rewrites a padded text as a reader would. The result is valid until the next call.
  std::string_view clean(std::span<const char> padded, const Cleaning& cleaning) {
    std::string_view text(padded.data(), padded.size());
    if (cleaning.unescape) text = unescape_white_space(text, unescaped_);
    return cleaning.strip_html ? strip_html(text, stripped_) : text;
  }

  /// `count(counter)` adds the terms of each document, and ends it. The rows are valid until the
  /// next call.
  template <class Count>
  Rows& weigh(std::size_t memory_limit, const StartRows& start_rows, Count count) {
    lane_.counter.start(memory_limit);
    count(lane_.counter);
    lane_.counter.finish();
    start_rows(lane_, rows_);
    return rows_;
  }

 private:
  Buffer<char> padded_;
  Buffer<char> unescaped_;
  Buffer<char> stripped_;
  CountLane lane_;
  WeighedBatch rows_;
};

}  // namespace tfidf
