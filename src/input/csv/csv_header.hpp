// Finds the header of a CSV or TSV file, and from it the delimiter and the columns to read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/csv/csv_row.hpp"
#include "input/records/syntax.hpp"

namespace tfidf {

struct CsvLayout {
  Dialect dialect;
  bool has_header = true;
  std::size_t width = 0;       ///< of the header, or else of the first row
  std::size_t most_cells = 0;  ///< more than `width` if a column past the header is read

  /// The column of each of the plan's fields, or `not_found` for one that this table lacks.
  std::vector<std::size_t> columns;
  std::vector<std::string> names;  ///< the header's first names, for messages
  bool text_is_last = false;       ///< whether the text is the last of `most_cells`
};

struct CsvStart {
  CsvLayout layout;
  Preamble preamble;  ///< its parser fails if the table lacks a column
};

/// Searches the `start` of a file for its header. Returns nothing if it needs more of the file.
std::optional<CsvStart> find_csv_start(std::string_view start, Coverage coverage,
                                       const ReadPlan& plan, bool quoting);

/// The columns that the plan's fields name under --no-header. Throws `UsageError`.
std::vector<std::size_t> numbered_columns(const ReadPlan& plan);

inline constexpr std::string_view open_quote_message =
    "the quote that opens on this line is never closed; close it, or use --format tsv for "
    "tab-separated text without quoting";

}  // namespace tfidf
