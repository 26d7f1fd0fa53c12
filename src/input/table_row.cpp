#include "input/table_row.hpp"

namespace tfidf {

std::size_t whole_csv_rows(std::string_view bytes, char delimiter) {
  std::size_t whole = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const std::size_t bare = at;
    at = find_any(bytes, at, '"');
    // Most often a quoted cell ends its row, or the next row starts with one.
    if (at > bare && bytes[at - 1] == '\n') {
      whole = at;
    } else if (at - bare > 1) {
      if (const std::size_t lines = whole_lines(bytes.substr(bare, at - bare)))
        whole = bare + lines;
    }
    if (at == bytes.size()) break;
    if (at > 0 && bytes[at - 1] != delimiter && bytes[at - 1] != '\n') continue;
    at = find_any(bytes, at + 1, '"');
    while (at + 1 < bytes.size() && bytes[at + 1] == '"') at = find_any(bytes, at + 2, '"');
  }
  return whole;
}

}  // namespace tfidf
