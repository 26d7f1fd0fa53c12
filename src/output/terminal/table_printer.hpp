#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "output/io/sink.hpp"
#include "output/terminal/table_layout.hpp"
#include "output/terminal/text_fitter.hpp"

namespace tfidf {

/// Prints the rows of a table, which it is given cell by cell. A row has as many lines as its text
/// needs.
class TablePrinter {
 public:
  /// All but the headings is moved `indent` cells to the right.
  TablePrinter(Sink& sink, std::vector<TableColumn> columns, bool colour, unsigned indent = 0);

  void header();

  /// Lines of at most `width` that open a group of rows.
  void heading(std::string_view title, std::string_view note, unsigned width);

  /// Lines of at most `width` under a heading, or none if the text is empty.
  void paragraph(const Passage& passage, unsigned width);

  /// Begins a row, and forgets any that was left unfinished.
  TablePrinter& row();
  TablePrinter& cell(std::string_view text, const TextSpans& marks = {});
  TablePrinter& bar(double value, double largest);

  /// A cell whose lines already fit its column. `colour` is an escape sequence, or empty.
  void set_cell(std::vector<FittedText> lines, std::string_view colour);
  void end();

  /// Prints the first `columns` cells, and makes those columns ready for new cells. Wrapped text in
  /// the other columns continues beside the new cells.
  void end_first(std::size_t columns);

 private:
  /// What is left to print of a cell.
  struct Lines {
    std::vector<FittedText> all;
    std::size_t printed = 0;
    std::string_view colour;

    bool has_more() const { return printed < all.size(); }
  };

  /// Returns the text of the next cell, for the caller to replace.
  std::string& one_line_cell(std::size_t width, std::string_view colour);
  void print_line();
  void paint(std::string_view text, std::string_view colour);
  void put_spaces(unsigned count);

  Sink& sink_;
  std::vector<TableColumn> columns_;
  bool colour_;
  unsigned indent_;
  TextFitter fitter_;
  std::vector<Lines> cells_;
  std::size_t column_ = 0;
  std::string blocks_;  ///< the longest bar so far
};

}  // namespace tfidf
