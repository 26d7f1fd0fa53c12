// What a table or a report shows of a log, for a person on call. It is a choice among the kinds,
// small enough to be held in memory.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "output/cells/passage.hpp"
#include "output/listings/severity.hpp"

namespace tfidf {

/// The number of lines in each equal part of the log's time. If it has no times, they are parts of
/// its length.
using RateChart = std::array<std::uint64_t, 60>;

struct LogTotals {
  std::string name;  ///< "old" or "new", or empty if there is one log
  std::array<std::uint64_t, severity_count> records{};
  std::string first;  ///< empty if no record has a time
  std::string last;

  /// Such as "9 records from … to …".
  std::string size_and_span() const;

  /// Such as "2 error, 7 info". It is empty if no record has a level.
  std::string levels() const;
};

/// The commonest values of one `<*>`.
struct ShownVariable {
  struct Value {
    std::string text;
    std::uint64_t count;
  };

  std::string label;  ///< the `<*>` with the text before it
  std::vector<Value> values;
};

struct ShownKind {
  std::uint64_t pattern = 0;  ///< 0 where logs are compared
  Severity severity = Severity::none;
  std::uint64_t old_count = 0;
  std::uint64_t count = 0;
  std::string line;   ///< the id or number of its first
  std::string first;  ///< times, without what the whole log has in common
  std::string last;
  RateChart chart{};
  bool continues_block = false;  ///< its first line is near that of the kind before it

  /// The template, with the values that never vary. The remaining `<*>` are marked. A trace has
  /// further parts for its exception and frame.
  std::vector<Passage> text;
  std::vector<std::string> fields;

  // Only a report has these.
  Passage example;
  std::vector<ShownVariable> variables;
};

struct KindSection {
  std::string title;  ///< empty if it is the only one
  std::string note;
  std::vector<ShownKind> kinds;
};

struct LogOverview {
  std::string title;
  std::string explanation;
  std::string formula;
  std::vector<LogTotals> totals;  ///< two if logs are compared
  std::array<RateChart, severity_count> timeline{};
  std::uint64_t uncharted = 0;    ///< records that the timeline lacks, since they have no time
  std::vector<std::string> axis;  ///< evenly spaced from the start of the charts to their end
  std::vector<std::string> field_names;
  std::vector<KindSection> sections;
  std::string conclusion;  ///< says what is not shown; it may be empty

  bool compares() const { return totals.size() > 1; }
};

}  // namespace tfidf
