#include "input/bytes/search.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <cstring>

#include "support/text.hpp"

namespace tfidf {

std::size_t whole_lines(std::string_view text) {
  const void* last = text.empty() ? nullptr : memrchr(text.data(), '\n', text.size());
  return last == nullptr ? 0 : static_cast<const char*>(last) - text.data() + 1;
}

std::size_t count_line_feeds(std::string_view text) {
  std::size_t count = 0;
  for (auto at = text.find('\n'); at != not_found; at = text.find('\n', at + 1)) ++count;
  return count;
}

std::string_view trim_space(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(ascii_space), text.size()));
  return text.substr(0, text.find_last_not_of(ascii_space) + 1);
}

bool equal_ignoring_ascii_case(std::string_view left, std::string_view right) {
  const auto lower = [](char byte) { return byte >= 'A' && byte <= 'Z' ? byte | 0x20 : +byte; };
  return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                    [&](char one, char other) { return lower(one) == lower(other); });
}

bool is_white_space(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const UChar32 code_point = next_code_point(text, at);
    if (code_point < 0 || !u_isUWhiteSpace(code_point)) return false;
  }
  return true;
}

std::size_t replace_invalid(std::span<char> text, char filler) {
  std::size_t first = not_found;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    if (next_code_point({text.data(), text.size()}, at) >= 0) continue;
    std::fill(text.data() + start, text.data() + at, filler);
    first = std::min(first, start);
  }
  return first;
}

}  // namespace tfidf
