#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "input/times/written_time.hpp"

namespace tfidf {

/// Reads times by the codes of strptime, with English names in any locale, and with Python's `%f`
/// for the digits of a fraction. Each thread needs its own.
class TimeFormat {
 public:
  /// Throws `UsageError` for a code that strptime lacks.
  explicit TimeFormat(std::string_view codes);

  /// The time that is all of `value`, spaces aside.
  std::optional<WrittenTime> parse(std::string_view value);

  /// The first time in a line.
  std::optional<WrittenTime> find(std::string_view line);

 private:
  /// Reads at the start of `text`, and leaves in it what follows the time.
  std::optional<WrittenTime> take(std::string_view& text);

  std::string codes_;                           ///< without `%f`
  std::optional<std::string> before_fraction_;  ///< the codes before `%f`, if it is there
  std::string copy_;                            ///< strptime needs a terminating zero
};

}  // namespace tfidf
