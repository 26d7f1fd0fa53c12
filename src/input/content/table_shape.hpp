// Tells a table with a header from prose and logs that happen to hold delimiters.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/content/text_start.hpp"
#include "input/csv/csv_row.hpp"
#include "input/read_plan.hpp"

namespace tfidf {

/// `csv` or `tsv`, or nothing unless the start is clearly a table with a header.
std::optional<Format> table_format(const TextStart& start, const ReadPlan& plan);

/// Whether a first line could be a header, but only the rows below it can show that.
bool header_needs_rows(std::string_view line, const ReadPlan& plan);

/// The names of the columns that may be the text, in a table that starts with its header.
std::vector<std::string> prose_columns(const TextStart& table, Dialect dialect);

}  // namespace tfidf
