// The cells of CSV and TSV rows.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "input/bytes/search.hpp"

namespace tfidf {

struct Dialect {
  char delimiter = ',';
  bool quoting = true;
  char escape = '"';  ///< escapes a quote or itself in a quoted cell; "" always works too
};

/// Whether the byte at `at`, which is in a quoted cell and is a quote or `escape`, escapes the
/// next.
inline bool starts_escape(std::string_view bytes, std::size_t at) {
  return at + 1 < bytes.size() && (bytes[at + 1] == '"' || bytes[at + 1] == bytes[at]);
}

struct CsvCell {
  /// In a quoted cell this is what lies between the quotes, with its escapes still in it.
  std::string_view text;
  std::string_view tail;  ///< what follows the closing quote, which should be nothing
  bool has_escapes = false;
  char escape = '"';

  bool is_plain() const { return !has_escapes && tail.empty(); }
  bool is_blank() const { return is_blank_text(text) && is_blank_text(tail); }

  /// Passes the cell's value to `append` in parts, without the escaping characters.
  template <class Append>
  void unquote(Append append) const {
    std::size_t copied = 0;
    for (std::size_t at = 0; has_escapes && (at = find_any(text, at, '"', escape)) < text.size();
         ++at) {
      if (!starts_escape(text, at)) continue;
      append(text.substr(copied, at - copied));
      copied = ++at;
    }
    append(text.substr(copied));
    append(tail);
  }
};

struct RowShape {
  std::size_t size = 0;  ///< with its line end
  std::size_t cells = 0;
  std::size_t inner_lines = 0;  ///< line ends inside quoted cells that are closed
  bool has_end = false;
  bool quote_left_open = false;
  bool stray_quote = false;  ///< a quote spans lines and closes in the middle of a cell
};

/// Finds one delimiter or LF after another. Short cells share a block, which is searched only once.
class CellEnds {
 public:
  CellEnds(std::string_view bytes, char delimiter) : bytes_(bytes), delimiter_(delimiter) {}

  /// Returns the index of the next one, or the size of the bytes if there is none.
  std::size_t next() {
    for (; matches_.empty(); searched_ += BlockMatches::block_size) {
      if (searched_ >= bytes_.size()) return bytes_.size();
      matches_ = BlockMatches(bytes_.data() + searched_, delimiter_, '\n');
    }
    const std::size_t at = searched_ - BlockMatches::block_size + matches_.front();
    matches_.pop_front();
    return std::min(at, bytes_.size());
  }

  void skip_to(std::size_t at) {
    matches_ = {};
    searched_ = at;
  }

 private:
  std::string_view bytes_;
  char delimiter_;
  BlockMatches matches_;
  std::size_t searched_ = 0;  ///< the end of the block that `matches_` belongs to
};

/// Calls `visit(column, cell)` for each cell of the first row of `bytes`, which are padded.
template <class Visit>
RowShape split_row(std::string_view bytes, Dialect dialect, Visit visit) {
  RowShape row;
  CellEnds cell_ends(bytes, dialect.delimiter);
  for (std::size_t at = 0;; ++at) {
    CsvCell cell;
    const bool quoted = dialect.quoting && at < bytes.size() && bytes[at] == '"';
    std::size_t lines = 0;
    if (quoted) {
      const std::size_t start = ++at;
      for (; (at = find_any(bytes, at, '"', '\n', dialect.escape)) < bytes.size(); ++at) {
        if (bytes[at] == '\n') {
          ++lines;
        } else if (starts_escape(bytes, at)) {
          cell.has_escapes = true;
          cell.escape = dialect.escape;
          ++at;
        } else if (bytes[at] == '"') {
          break;
        }
      }
      if (at == bytes.size()) {
        row.size = at;
        row.quote_left_open = true;
        return row;
      }
      cell.text = {bytes.data() + start, at++ - start};
      row.inner_lines += lines;
      cell_ends.skip_to(at);
    }
    const std::size_t end = cell_ends.next();
    const bool is_last = end == bytes.size() || bytes[end] == '\n';
    std::string_view bare(bytes.data() + at, end - at);
    while (is_last && bare.ends_with('\r')) bare.remove_suffix(1);
    (quoted ? cell.tail : cell.text) = bare;
    if (lines > 0 && !is_blank_text(bare)) row.stray_quote = true;
    visit(row.cells++, cell);
    at = end;
    if (is_last) {
      row.has_end = end < bytes.size();
      row.size = end + (row.has_end ? 1 : 0);
      return row;
    }
  }
}

/// Returns the length of the whole CSV rows at the front of `bytes`. It agrees with `split_row`,
/// but is faster because it looks only at quotes. Counting the quotes would not be enough, because
/// a quote is special only at the start of a cell.
std::size_t whole_csv_rows(std::string_view bytes, Dialect dialect);

/// Returns the offset past the last row end in `tail`, which may start anywhere in a file. Returns
/// 0 if there is none, or if it depends on the bytes before `tail`.
std::size_t certain_row_end(std::string_view tail, Dialect dialect);

}  // namespace tfidf
