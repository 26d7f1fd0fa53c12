#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "analyses/patterns/line_template.hpp"
#include "support/storage/bytes.hpp"

namespace tfidf {

/// The earliest and the latest of some instants.
struct TimeSpan {
  std::int64_t first = std::numeric_limits<std::int64_t>::max();
  std::int64_t last = std::numeric_limits<std::int64_t>::min();

  bool empty() const { return first > last; }
  std::int64_t seconds() const { return empty() ? 0 : last - first; }
  void add(const TimeSpan& other);
};

/// The lines of one kind in the old log, or in the new one.
struct Occurrences {
  std::uint64_t count = 0;

  /// The key by which `KindFinder::first_line` finds the first of them. Keys rise in input order.
  std::uint64_t first = std::numeric_limits<std::uint64_t>::max();
  TimeSpan times;

  void add(const Occurrences& more);
};

/// An entry, a template or a kind.
struct LineKind {
  std::uint64_t index = 0;  ///< among those of its step, from 0
  Occurrences old_lines;
  Occurrences new_lines;  ///< all lines, unless two inputs are compared
  LineTemplate line_template;

  /// Empty unless a baseline has stored it in place of many templates: see `OpenTemplates`.
  std::string open_places;

  std::uint64_t count() const { return old_lines.count + new_lines.count; }
  Severity severity() const { return line_template.record_class.severity; }

  /// How soon a person should see it. A stack trace with no level counts as an error.
  Severity urgency() const;

  /// The lines that stand for the kind: the new ones, if there are any.
  const Occurrences& shown_lines() const { return new_lines.count > 0 ? new_lines : old_lines; }

  /// Adds the lines of another with the same class and words.
  void add(const LineKind& other);

  std::string_view pack(Buffer<char>& scratch) const;
  static LineKind unpack(std::string_view bytes);
};

}  // namespace tfidf
