#include "output/terminal/table_printer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace tfidf {
namespace {

using ColumnKind = TableColumn::Kind;

constexpr unsigned column_gap = 2;

bool holds_figures(const TableColumn& column) {
  return column.kind == ColumnKind::integer || column.kind == ColumnKind::number;
}

/// How readily a column gives up a cell; 0 if it cannot. Bars go first, and a free text last.
unsigned spare_width(const TableColumn& column) {
  if (holds_figures(column) || column.width <= std::max<std::size_t>(column.title.size(), 1)) {
    return 0;
  }
  return column.width * (column.kind == ColumnKind::bar    ? 6
                         : column.kind == ColumnKind::name ? 2
                                                           : 1);
}

}  // namespace

std::vector<TableColumn> fit_columns(std::vector<TableColumn> columns, unsigned width) {
  unsigned total = 0;
  for (TableColumn& column : columns) {
    column.width = std::max<unsigned>(column.width, column.title.size());
    total += column.width + column_gap;
  }
  for (total -= column_gap; total > width; --total) {
    const auto widest = std::max_element(
        columns.begin(), columns.end(),
        [](const auto& a, const auto& b) { return spare_width(a) < spare_width(b); });
    if (spare_width(*widest) == 0) break;
    --widest->width;
  }
  return columns;
}

TablePrinter::TablePrinter(Sink& sink, std::vector<TableColumn> columns, bool colour)
    : sink_(sink), columns_(std::move(columns)), colour_(colour) {}

void TablePrinter::header() {
  constexpr std::string_view bold = "\x1b[1m";
  line();
  for (const TableColumn& column : columns_) place(fit(column.title), bold);
  end();
}

TablePrinter& TablePrinter::line() {
  column_ = 0;
  spaces_owed_ = 0;
  return *this;
}

TablePrinter& TablePrinter::cell(std::string_view text) {
  constexpr std::string_view green = "\x1b[32m";
  place(fit(text), column_ == 0 ? green : "");
  return *this;
}

TablePrinter& TablePrinter::bar(double value, double largest) {
  constexpr std::string_view cyan = "\x1b[36m";
  constexpr std::array<std::string_view, 8> eighths = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  FittedText bar;
  if (value > 0) {
    const double share = std::min(value / largest, 1.0);
    const long length = std::max(std::lround(share * columns_[column_].width * 8), 1L);
    for (long i = 0; i < length / 8; ++i) bar.text += "█";
    bar.text += eighths[length % 8];
    bar.width = (length + 7) / 8;
  }
  place(bar, cyan);
  return *this;
}

void TablePrinter::end() {
  sink_.put('\n');
}

FittedText TablePrinter::fit(std::string_view text) {
  const TableColumn& column = columns_[column_];
  if (holds_figures(column)) return {std::string(text), static_cast<unsigned>(text.size())};
  return fitter_.fit(text, column.width);
}

void TablePrinter::place(const FittedText& content, std::string_view colour) {
  const TableColumn& column = columns_[column_++];
  const unsigned blank = column.width - std::min(column.width, content.width);
  const unsigned before = column.kind == ColumnKind::integer ? blank : 0;
  spaces_owed_ += before;
  if (!content.text.empty()) {
    for (; spaces_owed_ > 0; --spaces_owed_) sink_.put(' ');
    const bool painted = colour_ && !colour.empty();
    if (painted) sink_.put(colour);
    sink_.put(content.text);
    if (painted) sink_.put("\x1b[0m");
  }
  spaces_owed_ += blank - before + column_gap;
}

}  // namespace tfidf
