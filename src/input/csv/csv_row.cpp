#include "input/csv/csv_row.hpp"

namespace tfidf {
namespace {

/// Returns the index of the quote that closes a cell. `at` must be inside the cell, and not between
/// the two halves of a doubled quote.
std::size_t closing_quote(std::string_view bytes, std::size_t at) {
  at = find_any(bytes, at, '"');
  while (at + 1 < bytes.size() && bytes[at + 1] == '"') at = find_any(bytes, at + 2, '"');
  return at;
}

/// Returns the index past the last row end, or 0 if there is none. `at` must be outside quotes.
std::size_t last_row_end(std::string_view bytes, std::size_t at, char delimiter) {
  std::size_t end = 0;
  for (; at < bytes.size(); ++at) {
    const std::size_t bare = at;
    at = find_any(bytes, at, '"');
    if (const std::size_t lines = whole_lines(bytes.substr(bare, at - bare))) end = bare + lines;
    if (at == bytes.size()) break;
    const bool opens = at == 0 || bytes[at - 1] == delimiter || bytes[at - 1] == '\n';
    if (opens) at = closing_quote(bytes, at + 1);
  }
  return end;
}

}  // namespace

std::size_t whole_csv_rows(std::string_view bytes, char delimiter) {
  // A line near the end either starts a row or lies inside a quoted cell. Try both assumptions:
  // they usually agree on the last row end, and then the earlier bytes need not be scanned.
  const std::size_t line = whole_lines(bytes.substr(0, bytes.size() - bytes.size() / 32));
  const std::size_t end = last_row_end(bytes, line, delimiter);
  if (end > 0 && end == last_row_end(bytes, closing_quote(bytes, line) + 1, delimiter)) return end;
  return last_row_end(bytes, 0, delimiter);
}

}  // namespace tfidf
