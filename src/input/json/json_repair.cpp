#include "input/json/json_repair.hpp"

#include <algorithm>
#include <charconv>

#include "input/bytes/search.hpp"
#include "input/json/json_scanner.hpp"

namespace tfidf {
namespace {

constexpr std::size_t escape_size = 6;

/// If `text` starts with a \u escape, returns the top six bits of its code unit, which tell high
/// and low surrogates from other characters. Otherwise returns 0.
unsigned escaped_block(std::string_view text) {
  if (text.size() < escape_size || !text.starts_with("\\u")) return 0;
  unsigned unit = 0;
  std::from_chars(text.data() + 2, text.data() + escape_size, unit, 16);
  return unit & 0xfc00;
}

bool copy_json_string(std::string_view text, Buffer<char>& into) {
  constexpr unsigned high = 0xd800;
  constexpr unsigned low = 0xdc00;
  char* const copy = into.room(text.size());
  into.append(text);
  bool marked = false;
  for (std::size_t at = 0; (at = text.find('\\', at)) != not_found; at += 2) {
    const unsigned block = escaped_block(text.substr(at));
    if (block == high && escaped_block(text.substr(at + escape_size)) == low) {
      at += escape_size;
    } else if (block == high || block == low) {
      std::copy_n("\\u007f", escape_size, copy + at);
      marked = true;
    }
  }
  return marked;
}

bool needs_quotes(std::string_view token) {
  const auto skip = [&](std::string_view bytes) {
    const bool found = !token.empty() && bytes.find(token[0]) != not_found;
    if (found) token.remove_prefix(1);
    return found;
  };
  const auto skip_digits = [&] {
    std::size_t count = 0;
    while (skip("0123456789")) ++count;
    return count;
  };
  if (token == "-0" || token == "NaN") return true;
  skip("-");
  if (token == "Infinity") return true;
  const std::size_t digits = skip("0") ? 1 : skip_digits();
  if (digits == 0) return false;
  if (token.empty()) return digits > 18;
  if (skip(".") && skip_digits() == 0) return false;
  if (skip("eE")) {
    skip("+-");
    if (skip_digits() == 0) return false;
  }
  return token.empty();
}

}  // namespace

bool repair_json(std::string_view record, Buffer<char>& into) {
  constexpr std::string_view separators = " \t\r\n,:[]{}\"";
  into.clear();
  bool marked = false;
  for (std::size_t at = 0, end = 0; at < record.size(); at = end) {
    if (record[at] == '"') {
      end = std::min(json_string_end(record, at), record.size());
      marked = copy_json_string(record.substr(at, end - at), into) || marked;
      continue;
    }
    end = std::clamp(record.find_first_of(separators, at), at + 1, record.size());
    const std::string_view token = record.substr(at, end - at);
    bool quoted = needs_quotes(token);
    if (quoted) {
      // A number in the place of a key is an error, which quoting it would hide.
      const std::size_t next = record.find_first_not_of(ascii_space, end);
      quoted = next == not_found || record[next] != ':';
    }
    if (quoted) into.push_back('"');
    into.append(token);
    if (quoted) into.push_back('"');
  }
  return marked;
}

}  // namespace tfidf
