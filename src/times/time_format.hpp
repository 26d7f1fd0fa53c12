#pragma once

#include <string>
#include <string_view>

#include "times/time_parts.hpp"

namespace tfidf {

/// Reads times by the codes of strptime, with Python's `%f` for the digits of a fraction. It does
/// not call strptime, which drops zones and weeks, and reads "26" as a year of the first century.
class TimeFormat {
 public:
  /// Throws `UsageError` for a code that it lacks, or codes that cannot give one time.
  explicit TimeFormat(std::string_view codes);

  /// Whether a stamp starts with a code, and so cannot start in the middle of a word or number.
  bool starts_with_code() const { return codes_.starts_with('%'); }

  /// Takes a stamp from the front of `in`. A fraction, AM or PM and a zone that follow its time of
  /// day are taken too, since it would be wrong without them. On failure, discard `in` and `parts`.
  bool take(TimeCursor& in, const MonthNames& local, TimeParts& parts) const;

 private:
  std::string codes_;  ///< without flags, and with those such as %T spelled out
};

}  // namespace tfidf
