// What changed between the kinds of lines in two logs. docs/logs.md describes the method.
#pragma once

#include <cstdint>
#include <vector>

#include "analyses/common/shown_document.hpp"
#include "input/reader.hpp"
#include "pipeline/job.hpp"
#include "support/walk.hpp"

namespace tfidf {

/// In the order in which they are listed.
enum class Change { appeared, more, fewer, gone };

struct ChangedKind {
  Change change;
  std::uint64_t old_count;
  std::uint64_t new_count;
  ShownDocument first_line;  ///< in the new log, or in the old one if the kind is gone
};

struct DiffRequest {
  Origin old_log;
  Origin new_log;
  std::vector<FieldRequest> fields;
  Report<ChangedKind> report;
};

/// Finds the kinds over both logs. Those with the same change come in order of their first lines.
void diff_logs(Job& job, DiffRequest request);

/// Finds the kinds of the old log. The walk that is reported then reads the new log, and gives the
/// first line of each new kind as it arrives, so it can be called only once.
void follow_log(Job& job, DiffRequest request);

}  // namespace tfidf
