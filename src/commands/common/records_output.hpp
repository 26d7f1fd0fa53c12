// `-O records`: the records that an analysis chose, as they came.
#pragma once

#include "analyses/analysis.hpp"
#include "commands/common/arguments.hpp"

namespace tfidf {

struct Invocation;

/// Decides whether the output is records, before `check_usage`. Throws `UsageError` if the
/// command cannot write records, or an option does not go with them.
void choose_records_output(Arguments& arguments);

bool writes_records(const Arguments& arguments);

/// Runs the command's analysis, and writes records in place of its answer.
void answer_with_records(const Invocation& call, Request request);

}  // namespace tfidf
