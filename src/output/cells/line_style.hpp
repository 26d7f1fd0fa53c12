#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "output/cells/escaper.hpp"
#include "output/output.hpp"

namespace tfidf {

/// How TSV, CSV or JSON Lines spell the cells of a line. Thread-safe.
struct LineStyle {
  /// `taken` names the format's own columns. A shown column is renamed if it clashes with one of
  /// those, or with another shown column.
  LineStyle(Escaping syntax, const OutputStyle& style, const OutputFile& file,
            std::vector<std::string_view> taken = {})
      : separator(syntax == Escaping::tsv ? '\t' : ','),
        escaper(syntax, file, style.csv_verbatim),
        numbers(style.precision, style.float32),
        shown(style.shown),
        explain(style.explain) {
    if (explain) taken.insert(taken.end(), factor_names.begin(), factor_names.end());
    for (ShownColumn& column : shown) {
      column.name = unused_name(column.name, [&](std::string_view name) {
        return std::ranges::find(taken, name) != taken.end();
      });
      taken.push_back(column.name);
    }
  }

  /// Ends a line of TSV or CSV with a cell for each shown column. A missing value is an empty cell.
  void end_line(Sink& sink, const Row& row) const {
    for (const ShownColumn& column : shown) {
      sink.put(separator);
      escaper.write(sink, column.value_in(row.text, row.fields).value_or(""));
    }
    sink.put('\n');
  }

  /// Ends a header line with the names of the shown columns, and flushes the sink.
  void end_header(Sink& sink) const {
    for (const ShownColumn& column : shown) {
      sink.put(separator);
      escaper.write(sink, column.name);
    }
    sink.put('\n');
    sink.flush();
  }

  char separator;
  Escaper escaper;
  NumberFormat numbers;
  std::vector<ShownColumn> shown;
  bool explain;
};

}  // namespace tfidf
