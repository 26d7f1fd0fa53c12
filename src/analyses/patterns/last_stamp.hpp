#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "input/logs/ascii.hpp"

namespace tfidf {

/// Neighbouring records mostly lie in the same second. This tells that from their stamps' bytes,
/// which is quicker than reading the times.
class LastStamp {
 public:
  /// `has_fraction` says that the reader of times found a fraction of a second in it, which may
  /// then differ.
  void set(std::string_view stamp, bool has_fraction) {
    text_ = stamp;
    fraction_start_ = fraction_end_ = stamp.size();
    if (!has_fraction) return;
    std::size_t point = stamp.size() - 1;
    while (point > 0 && stamp[point] != '.' && stamp[point] != ',') --point;
    if (point < 3 || stamp[point - 3] != ':') return;
    fraction_start_ = point + 1;
    fraction_end_ = ascii::skip(stamp, fraction_start_, ascii::is_digit);
  }

  bool matches(std::string_view stamp) const {
    const std::string_view last = text_;
    return stamp.size() == last.size() && stamp.starts_with(last.substr(0, fraction_start_)) &&
           stamp.ends_with(last.substr(fraction_end_)) &&
           ascii::skip(stamp, fraction_start_, ascii::is_digit) == fraction_end_;
  }

 private:
  std::string text_;
  std::size_t fraction_start_ = 0;
  std::size_t fraction_end_ = 0;
};

}  // namespace tfidf
