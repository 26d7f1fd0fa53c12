#include "input/csv/table_row.hpp"

namespace tfidf {
namespace {

/// The index of the quote that closes a cell, where `at` is inside it and not within a pair.
std::size_t closing_quote(std::string_view bytes, std::size_t at) {
  at = find_any(bytes, at, '"');
  while (at + 1 < bytes.size() && bytes[at + 1] == '"') at = find_any(bytes, at + 2, '"');
  return at;
}

/// The index past the last row end, given that `at` is outside quotes; 0 if there is none.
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
  // A line near the end starts either a row or within quotes. The two readings usually agree after
  // the next quoted cell, and then all the bytes before that line need not be looked at.
  const std::size_t line = whole_lines(bytes.substr(0, bytes.size() - bytes.size() / 32));
  const std::size_t end = last_row_end(bytes, line, delimiter);
  if (end > 0 && end == last_row_end(bytes, closing_quote(bytes, line) + 1, delimiter)) return end;
  return last_row_end(bytes, 0, delimiter);
}

}  // namespace tfidf
