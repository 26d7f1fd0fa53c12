// The kinds of lines in a log. docs/logs.md describes the method.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "analyses/common/shown_document.hpp"
#include "input/reader.hpp"
#include "pipeline/job.hpp"
#include "support/walk.hpp"

namespace tfidf {

struct Pattern {
  std::uint64_t number;  ///< from 1, by falling count and then by first line
  std::uint64_t count;
  ShownDocument first_line;
  std::string_view spelling;  ///< as the lines are, with `<*>` for what varies
};

struct PatternAssignment {
  ShownDocument line;  ///< with no text or fields
  std::uint64_t pattern;
};

struct PatternRequest {
  Origin origin;
  std::vector<FieldRequest> fields;
  std::uint64_t top = UINT64_MAX;
  Report<Pattern> report;

  /// If set, it is called next, with every line that is not blank, whatever `top` is.
  Report<PatternAssignment> report_assignments;
};

void find_patterns(Job& job, PatternRequest request);

}  // namespace tfidf
