// Finding the header of a table, and with it the delimiter and the columns wanted.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/csv/table_row.hpp"
#include "input/records/syntax.hpp"

namespace tfidf {

struct TableLayout {
  Dialect dialect;
  bool has_header = true;
  std::size_t width = 0;
  std::vector<std::size_t> columns;  ///< for each of the plan's fields
};

struct TableStart {
  TableLayout layout;
  Preamble preamble;  ///< its parser fails if the table lacks a column
};

/// Nothing if `start` is not `complete` and more of the file is needed.
std::optional<TableStart> find_table_start(std::string_view start, bool complete,
                                           const ReadPlan& plan, bool quoting);

/// The columns that the plan's fields name under --no-header. Throws `UsageError`.
std::vector<std::size_t> numbered_columns(const ReadPlan& plan);

inline constexpr std::string_view open_quote_message =
    "the quote that opens on this line is never closed; close it, or use --format tsv for "
    "tab-separated text without quoting";

}  // namespace tfidf
