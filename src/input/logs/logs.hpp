// The format `log`: records with a time, a level and fields, whatever wrote each line.
#pragma once

#include <memory>

#include "input/read_plan.hpp"
#include "input/records/syntax.hpp"

namespace tfidf {

std::unique_ptr<Syntax> log_syntax(const ReadPlan& plan);

/// Parses the packed rows of a table, in which each text is one record. A field that is no column
/// is looked for in that record.
BatchParser log_rows_parser(const ReadPlan& plan, const MemoryTable& table);

}  // namespace tfidf
