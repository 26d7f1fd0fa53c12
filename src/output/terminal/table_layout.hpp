#pragma once

#include <string_view>
#include <vector>

namespace tfidf {

struct TableColumn {
  enum class Kind {
    name,     ///< short text that says what a line is about; it wraps only if it must
    text,     ///< it wraps in the room that the others leave
    integer,  ///< to the right, and never cut
    number,   ///< to the left, so that most points line up, and never cut
    bar,
  };

  std::string_view title;
  Kind kind;
  unsigned width;           ///< as it would like to be
  bool is_beneath = false;  ///< it has lines of its own, under those of the other columns

  bool holds_figures() const { return kind == Kind::integer || kind == Kind::number; }
};

inline constexpr unsigned column_gap = 2;
inline constexpr unsigned indent_beneath = 4;

/// Makes each column as wide as its title, and then narrows text and bars until all fit `width`.
/// Text that would become too narrow to read goes beneath.
std::vector<TableColumn> fit_columns(std::vector<TableColumn> columns, unsigned width);

}  // namespace tfidf
