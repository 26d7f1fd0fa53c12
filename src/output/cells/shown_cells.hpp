#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "output/cells/escaper.hpp"
#include "output/shown_column.hpp"

namespace tfidf {

/// The shown columns, renamed where they clash with a format's `own` or with each other.
inline std::vector<ShownColumn> columns_after(std::vector<std::string_view> own,
                                              std::vector<ShownColumn> shown) {
  for (ShownColumn& column : shown) {
    column.name = unused_name(column.name, [&](std::string_view name) {
      return std::ranges::find(own, name) != own.end();
    });
    own.push_back(column.name);
  }
  return shown;
}

/// Writes the separator and a cell for each column. A missing value is an empty cell.
inline void write_shown_cells(Sink& sink, const Escaper& escaper, char separator,
                              std::span<const ShownColumn> shown, const Row& row) {
  for (const ShownColumn& column : shown) {
    sink.put(separator);
    escaper.write(sink, column.value_in(row.text, row.fields).value_or(""));
  }
}

inline void write_shown_names(Sink& sink, const Escaper& escaper, char separator,
                              std::span<const ShownColumn> shown) {
  for (const ShownColumn& column : shown) {
    sink.put(separator);
    escaper.write(sink, column.name);
  }
}

}  // namespace tfidf
