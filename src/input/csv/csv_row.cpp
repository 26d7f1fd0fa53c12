#include "input/csv/csv_row.hpp"

namespace tfidf {
namespace {

/// Returns the index of the quote that closes a cell. `at` must be inside the cell, and not between
/// an escaping character and what it escapes.
std::size_t closing_quote(std::string_view bytes, std::size_t at, char escape) {
  for (; (at = find_any(bytes, at, '"', escape)) < bytes.size(); ++at) {
    if (starts_escape(bytes, at)) {
      ++at;
    } else if (bytes[at] == '"') {
      break;
    }
  }
  return at;
}

/// Returns the index past the last row end, or 0 if there is none. `at` must be outside quotes.
std::size_t last_row_end(std::string_view bytes, std::size_t at, Dialect dialect) {
  std::size_t end = 0;
  for (; at < bytes.size(); ++at) {
    const std::size_t bare = at;
    at = find_any(bytes, at, '"');
    if (const std::size_t lines = whole_lines(bytes.substr(bare, at - bare))) end = bare + lines;
    if (at == bytes.size()) break;
    const bool opens = at == 0 || bytes[at - 1] == dialect.delimiter || bytes[at - 1] == '\n';
    if (opens) at = closing_quote(bytes, at + 1, dialect.escape);
  }
  return end;
}

}  // namespace

std::size_t whole_csv_rows(std::string_view bytes, Dialect dialect) {
  // A line near the end either starts a row or lies inside a quoted cell. Try both assumptions:
  // they usually agree on the last row end, and then the earlier bytes need not be scanned.
  const std::size_t line = whole_lines(bytes.substr(0, bytes.size() - bytes.size() / 32));
  const std::size_t end = last_row_end(bytes, line, dialect);
  if (end > 0 &&
      end == last_row_end(bytes, closing_quote(bytes, line, dialect.escape) + 1, dialect))
    return end;
  return last_row_end(bytes, 0, dialect);
}

}  // namespace tfidf
