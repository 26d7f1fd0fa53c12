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
  if (!dialect.quoting) return whole_lines(bytes);
  const std::size_t skipped = bytes.size() - bytes.size() / 32;
  const std::size_t end = certain_row_end(bytes.substr(skipped), dialect);
  return end > 0 ? skipped + end : last_row_end(bytes, 0, dialect);
}

// The tail's first whole line either starts a row or lies inside a quoted cell, and there is no
// telling which. So the tail is parsed both ways. After a few quotes both usually find the same
// last row end, which is then certain.
std::size_t certain_row_end(std::string_view tail, Dialect dialect) {
  if (!dialect.quoting) return whole_lines(tail);
  const std::size_t line = find_any(tail, 0, '\n') + 1;
  if (line > tail.size()) return 0;
  const std::size_t end = last_row_end(tail, line, dialect);
  const std::size_t after_quote = closing_quote(tail, line, dialect.escape) + 1;
  return end == last_row_end(tail, after_quote, dialect) ? end : 0;
}

}  // namespace tfidf
