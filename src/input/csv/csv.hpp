// The csv and tsv formats. TSV is read as CSV with tabs for delimiters and, as a rule, no
// quoting.
#pragma once

#include <memory>

#include "input/records/syntax.hpp"

namespace tfidf {

std::unique_ptr<Syntax> csv_syntax(const ReadPlan& plan);
std::unique_ptr<Syntax> tsv_syntax(const ReadPlan& plan);

/// Throws `UsageError` if --no-header is given and a field is not named by a column number.
void check_column_names(const ReadPlan& plan);

}  // namespace tfidf
