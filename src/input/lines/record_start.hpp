// What the formats that take --record-start have in common.
#pragma once

#include <cstddef>
#include <string_view>

#include "input/bytes/search.hpp"
#include "support/error.hpp"
#include "support/regex.hpp"
#include "support/storage/buffer.hpp"
#include "support/text.hpp"

namespace tfidf {

/// Matches lines against --record-start, with any invalid bytes read as spaces.
class StartMatcher {
 public:
  explicit StartMatcher(const Regex& regex) : matcher_(regex) {}

  bool starts_record(std::string_view line, bool valid) {
    if (valid || is_utf8(line)) return matcher_.find(line);
    repaired_.clear();
    repaired_.append(line);
    replace_invalid({repaired_.data(), repaired_.size()}, ' ');
    return matcher_.find(repaired_.view());
  }

 private:
  Matcher matcher_;
  Buffer<char> repaired_;
};

/// Call it if --record-start matches no line of a file. It throws `Error` unless the file is so
/// short that it may be just the end of a record that began in another file.
inline void check_unmatched_lines(std::size_t lines, std::string_view first_line) {
  constexpr std::size_t least_lines_that_need_a_start = 10;
  if (lines < least_lines_that_need_a_start) return;
  fail(
      "--record-start matches none of the file's {} lines; mend the pattern, or leave it out. "
      "The first line is: {}",
      lines, excerpt(first_line));
}

}  // namespace tfidf
