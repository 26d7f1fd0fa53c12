#include "output/terminal/table_layout.hpp"

#include <algorithm>
#include <cstddef>

namespace tfidf {
namespace {

using ColumnKind = TableColumn::Kind;

constexpr unsigned narrowest_text = 40;
constexpr unsigned narrowest_bar = 4;
constexpr unsigned widest_name = 40;

unsigned total_width(const std::vector<TableColumn>& columns) {
  unsigned total = 0;
  for (const TableColumn& column : columns) {
    if (!column.is_beneath) total += (total > 0 ? column_gap : 0) + column.width;
  }
  return total;
}

/// Narrows the columns by one terminal cell at a time, and returns whether they then fit `width`.
/// Each step narrows the column with the highest `readiness`. A readiness of 0 means that the
/// column cannot be narrowed.
template <class Readiness>
bool narrow_columns(std::vector<TableColumn>& columns, unsigned width, Readiness readiness) {
  const auto rate = [&](const TableColumn& column) -> unsigned {
    const bool is_least = column.width <= std::max<std::size_t>(column.title.size(), 1);
    return column.is_beneath || column.holds_figures() || is_least ? 0 : readiness(column);
  };
  for (unsigned total = total_width(columns); total > width; --total) {
    const auto readiest = std::ranges::max_element(columns, {}, rate);
    if (rate(*readiest) == 0) return false;
    --readiest->width;
  }
  return true;
}

/// The width that decides which column is narrowed next. A bar counts six times over, so it shrinks
/// long before text does.
unsigned weighed_width(const TableColumn& column) {
  return column.width * (column.kind == ColumnKind::bar ? 6 : 1);
}

}  // namespace

std::vector<TableColumn> fit_columns(std::vector<TableColumn> columns, unsigned width) {
  for (TableColumn& column : columns) {
    column.width = std::max<unsigned>(column.width, column.title.size());
  }
  std::vector<TableColumn> beside = columns;
  for (TableColumn& column : beside) {
    if (column.kind == ColumnKind::name) column.width = std::min(column.width, widest_name);
  }
  const bool fits = narrow_columns(beside, width, [](const TableColumn& column) {
    const unsigned least = column.kind == ColumnKind::bar ? narrowest_bar : narrowest_text;
    return column.kind == ColumnKind::name || column.width <= least ? 0 : weighed_width(column);
  });
  if (fits) return beside;

  for (TableColumn& column : columns) {
    if (column.kind != ColumnKind::text || &column == columns.data()) continue;
    column.is_beneath = true;
    column.width = std::max(width, 2 * indent_beneath) - indent_beneath;
  }
  narrow_columns(columns, width, weighed_width);
  return columns;
}

}  // namespace tfidf
