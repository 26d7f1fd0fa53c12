#pragma once

#include <string_view>
#include <vector>

#include "output/io/sink.hpp"
#include "output/terminal/text_fitter.hpp"

namespace tfidf {

struct TableColumn {
  enum class Kind {
    name,     ///< text that says what a line is about
    text,     ///< like `name`, cut to fit
    integer,  ///< to the right, and never cut
    number,   ///< to the left, so that most points line up, and never cut
    bar,
  };

  std::string_view title;
  Kind kind;
  unsigned width;  ///< as it would like to be
};

/// Makes each column as wide as its title, and then narrows text and bars until all fit `width`.
std::vector<TableColumn> fit_columns(std::vector<TableColumn> columns, unsigned width);

/// Prints the lines of a table, cell by cell.
class TablePrinter {
 public:
  TablePrinter(Sink& sink, std::vector<TableColumn> columns, bool colour);

  void header();

  /// Begins a line, and forgets any that was left unfinished.
  TablePrinter& line();
  TablePrinter& cell(std::string_view text);
  TablePrinter& bar(double value, double largest);
  void end();

 private:
  void place(const FittedText& content, std::string_view colour);
  FittedText fit(std::string_view text);

  Sink& sink_;
  std::vector<TableColumn> columns_;
  bool colour_;
  TextFitter fitter_;
  std::size_t column_ = 0;
  unsigned spaces_owed_ = 0;  ///< written only if something follows
};

}  // namespace tfidf
