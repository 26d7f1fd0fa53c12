#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string_view>
#include <vector>

#include "text/term_buffer.hpp"
#include "tfidf/options.hpp"

namespace tfidf {

/// Holds words or characters end to end, so that each n-gram is a substring and needs no copy of
/// its own. If `spaced`, a space stands between them.
template <bool spaced>
class NgramLine {
 public:
  explicit NgramLine(NgramRange range) : range_(range) {}

  void start(TermSink& sink) {
    grams_.start(sink);
    line_.clear();
    starts_.assign(1, 0);
  }

  std::size_t size() const { return starts_.size() - 1; }
  std::size_t bytes() const { return line_.size(); }

  /// 16 bytes must be readable from the start of `item`.
  void push_back(std::string_view item) {
    char* to = line_.room(item.size() + 1);
    if (item.size() <= 16) {
      std::memcpy(to, item.data(), 16);
    } else {
      std::memcpy(to, item.data(), item.size());
    }
    to[item.size()] = ' ';
    line_.set_end(to + item.size() + spaced);
    starts_.push_back(line_.size());
  }

  void pop_back() {
    starts_.pop_back();
    line_.resize(starts_.back());
  }

  /// Sends on the n-grams that start at the first `count` items.
  void emit(std::size_t count) {
    for (std::size_t first = 0; first < count; ++first) {
      const std::size_t last = std::min(first + range_.max, size());
      for (std::size_t end = first + range_.min; end <= last; ++end) {
        grams_.add({line_.data() + starts_[first], starts_[end] - starts_[first] - spaced});
      }
    }
    grams_.flush();
  }

  /// Removes the first `count` items.
  void forget(std::size_t count) {
    if (count == 0) return;
    const std::size_t gone = starts_[count];
    std::memmove(line_.data(), line_.data() + gone, line_.size() - gone);
    line_.resize(line_.size() - gone);
    starts_.erase(starts_.begin(), starts_.begin() + static_cast<std::ptrdiff_t>(count));
    for (std::size_t& offset : starts_) offset -= gone;
  }

  /// Gives back the line's memory. Call `start` before using it again.
  void release() { line_ = {}; }

 private:
  NgramRange range_;
  Buffer<char> line_;
  std::vector<std::size_t> starts_;  ///< each item's offset in `line_`, then the line's end
  TermBuffer grams_;
};

}  // namespace tfidf
