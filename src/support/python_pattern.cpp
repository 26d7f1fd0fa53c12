#include "support/python_pattern.hpp"

#include <fmt/format.h>
#include <unicode/uchar.h>

#include <algorithm>

namespace tfidf {
namespace {

/// The length of the run of `members` that starts at byte `from`.
std::size_t run_length(std::string_view text, std::size_t from, std::string_view members) {
  return std::min(text.find_first_not_of(members, from), text.size()) - from;
}

/// Appends the escape at the start of `rest`, and returns its length there.
std::size_t respell_escape(std::string_view rest, std::string& out) {
  const std::size_t digits = rest.starts_with("\\u") ? 4 : rest.starts_with("\\U") ? 8 : 0;
  if (digits != 0 && run_length(rest, 2, "0123456789abcdefABCDEF") >= digits) {
    out += fmt::format("\\x{{{}}}", rest.substr(2, digits));
    return 2 + digits;
  }
  if (const std::size_t close = rest.find('}');
      rest.starts_with("\\N{") && close != std::string_view::npos) {
    UErrorCode status = U_ZERO_ERROR;
    const std::string name(rest.substr(3, close - 3));
    const UChar32 code = u_charFromName(U_UNICODE_CHAR_NAME, name.c_str(), &status);
    if (U_SUCCESS(status)) {
      out += fmt::format("\\x{{{:x}}}", code);
      return close + 1;
    }
  }
  // PCRE2 takes everything from \Q to \E literally.
  const std::string_view escape = rest.substr(0, rest.starts_with("\\Q") ? rest.find("\\E") : 2);
  out += escape;
  return escape.size();
}

/// The same for the "(?" that may begin a group of flags.
std::size_t respell_flags(std::string_view rest, Pcre2Pattern& out) {
  std::string flags(rest.substr(2, run_length(rest, 2, "aimsux")));
  const std::size_t size = 2 + flags.size();
  if (out.text.empty() && rest.substr(size).starts_with(')'))
    out.ascii_classes |= std::erase(flags, 'a') != 0;
  std::erase(flags, 'u');
  out.text += "(?" + flags;
  return size;
}

bool is_bound_without_least(std::string_view rest) {
  if (!rest.starts_with("{,")) return false;
  const std::size_t digits = run_length(rest, 2, "0123456789");
  return digits != 0 && rest.substr(2 + digits).starts_with('}');
}

}  // namespace

Pcre2Pattern respell_python_pattern(std::string_view pattern) {
  Pcre2Pattern out;
  bool in_class = false;
  while (!pattern.empty()) {
    std::size_t size = 1;
    if (pattern[0] == '\\') {
      size = respell_escape(pattern, out.text);
    } else if (!in_class && pattern.starts_with("(?")) {
      size = respell_flags(pattern, out);
    } else if (!in_class && is_bound_without_least(pattern)) {
      out.text += "{0";
    } else {
      if (!in_class && pattern[0] == '[') {
        in_class = true;
        size = pattern.starts_with("[^]") ? 3 : pattern.starts_with("[]") ? 2 : 1;
      } else if (pattern.starts_with("[:") &&
                 pattern.substr(2 + run_length(pattern, 2, "^abcdefghilmnoprstuwx"))
                     .starts_with(":]")) {
        size = pattern.find(":]") + 2;
      } else if (pattern[0] == ']') {
        in_class = false;
      }
      out.text += pattern.substr(0, size);
    }
    pattern.remove_prefix(size);
  }
  return out;
}

}  // namespace tfidf
