// Decides whether a line of a log belongs to the record above it.
#pragma once

#include <cstdint>
#include <string_view>

#include "input/logs/log_line.hpp"

namespace tfidf {

/// What a line looks like by itself.
enum class LineShape : std::uint8_t {
  other,
  blank,
  indented,
  frame,       ///< one call of a stack trace
  trace_part,  ///< a line that only occurs inside a trace, such as `Caused by: ...`
  traceback,   ///< Python's `Traceback (most recent call last):`
  chain,       ///< Python's sentence between two tracebacks
  exception,   ///< `java.io.IOException: closed`
  rust_panic,  ///< its message is on the next line
};

LineShape shape_of(std::string_view content);

/// Whether the line opens with a time, which may be in brackets.
bool starts_with_stamp(std::string_view line);

/// Follows one record from its first line. It keeps no view of a line.
class TraceFollower {
 public:
  /// For a record that starts with this line.
  TraceFollower(const LogLine& first, LineShape shape);

  /// For a record of which only the last line is known. It accepts every line that any record with
  /// that last line would.
  static TraceFollower after(LineShape last);

  /// Whether the line continues the record, to which it is then added. `next` is the content of
  /// the line below it, which is empty if there is none.
  bool accept(const LogLine& line, LineShape shape, std::string_view next);

  /// Adds a line that belongs to the record for another reason.
  void add(LineShape shape);

  /// Whether `accept` may answer otherwise for this line once the line below it is known.
  static bool needs_next(const LogLine& line, LineShape shape);

 private:
  TraceFollower() = default;

  bool continues(const LogLine& line, LineShape shape, std::string_view next) const;

  LineShape last_ = LineShape::other;  ///< a `chain` outlasts the blank lines below it
  bool is_closed_ = false;             ///< a blank or merely indented first line stands alone
  bool in_trace_ = false;
  bool has_frames_ = false;
  bool awaits_exception_ = false;  ///< Python names the exception after the frames
};

}  // namespace tfidf
