#include "text/tokenizers/escapes.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "text/tokenizers/short_words.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

bool is_one_of(char byte, std::string_view bytes) {
  return bytes.find(byte) != std::string_view::npos;
}
bool is_capital(char byte) {
  return byte >= 'A' && byte <= 'Z';
}
bool is_small_letter(char byte) {
  return byte >= 'a' && byte <= 'z';
}

/// Matches from `escape` on, where `at` is just past the `[`.
std::optional<MarkupMatch> match_control_sequence(const char* escape, const char* at,
                                                  const char* end) {
  while (at < end && *at >= '0' && *at <= '?') ++at;
  if (at == end || *at < '@' || *at > '~') return std::nullopt;
  // grep colours part of a word, with m and K. The others move the cursor, which ends a word.
  return MarkupMatch{escape, at + 1, *at == 'm' || *at == 'K' ? U'\0' : U' '};
}

/// An incomplete sequence does not match. Its ESC byte then acts as a word separator.
std::optional<MarkupMatch> match_after_escape_byte(const char* escape, const char* end) {
  const std::string_view rest = utf8::between(escape + 1, end);
  if (rest.empty()) return std::nullopt;
  if (rest[0] == '[') return match_control_sequence(escape, escape + 2, end);
  if (rest[0] == ']') {  // a window title or a hyperlink, up to its terminator
    const char* at = std::find_if(escape + 1, end,
                                  [](char byte) { return static_cast<unsigned char>(byte) < ' '; });
    if (at < end && *at == '\a') return MarkupMatch{escape, at + 1, 0};
    if (utf8::between(at, end).starts_with("\x1b\\")) return MarkupMatch{escape, at + 2, 0};
    return std::nullopt;
  }
  const char second = rest.size() > 1 ? rest[1] : ' ';
  if (is_one_of(rest[0], "()") && is_one_of(second, "AB012")) {  // a choice of character set
    return MarkupMatch{escape, escape + 3, 0};
  }
  // These move the cursor, unless the ESC is a stray one before a word.
  if (is_one_of(rest[0], "78DEMc") && !is_small_letter(second))
    return MarkupMatch{escape, escape + 2, ' '};
  return std::nullopt;
}

bool may_follow_backslash_in_c(char byte) {
  return is_one_of(byte, "ntrxu0\\\"'/");
}

/// Whether a path starts before the backslash at `at`, or the text there could only be a path.
bool continues_windows_path(std::string_view text, const char* at) {
  constexpr std::ptrdiff_t longest_path = 260;
  const char* floor = at - std::min(at - text.data(), longest_path);
  for (const char* byte = at; byte > floor;) {
    --byte;
    const char before = byte > text.data() ? byte[-1] : ' ';
    const bool starts_word =
        static_cast<unsigned char>(before) <= ' ' || is_one_of(before, "\"'=([");
    if (byte[1] == '\\') {
      const bool is_drive =
          *byte == ':' && utf8::is_letter(before) &&
          (byte - 1 == text.data() || !(utf8::is_alphanumeric(byte[-2]) || byte[-2] == '\\'));
      const bool is_variable = *byte == '%' && utf8::is_letter(before);
      const bool is_relative =
          *byte == '.' &&
          (starts_word || (before == '.' && byte - 1 > text.data() && byte[-2] == ' '));
      const bool is_server = *byte == '\\' && starts_word && byte + 3 < text.data() + text.size() &&
                             is_small_letter(byte[3]);
      if (is_drive || is_variable || is_relative || is_server) return true;
    }
    if (*byte == '\\' && !may_follow_backslash_in_c(byte[1])) return true;
    // A space inside a path comes before a capital or a bracket, as in "Program Files (x86)".
    if (is_one_of(*byte, "\"\n\t") || (*byte == ' ' && !is_capital(byte[1]) && byte[1] != '('))
      break;
  }
  return false;
}

/// Whether the backslash at `at` stands in a name such as `CORP\tom`.
bool is_in_account_name(std::string_view text, const char* at) {
  static constexpr ShortWords outcomes{"trace", "debug",    "info",  "notice", "warn",   "warning",
                                       "error", "critical", "fatal", "fail",   "failed", "ok"};
  const char* domain = at;
  while (domain > text.data() && is_capital(domain[-1])) --domain;
  return at - domain >= 2 && at + 2 < text.data() + text.size() && is_small_letter(at[2]) &&
         !outcomes.contains(utf8::between(domain, at));
}

std::optional<MarkupMatch> match_c_escape(std::string_view rest) {
  if (rest.size() < 2) return std::nullopt;
  if (is_one_of(rest[1], "ntr")) return MarkupMatch{rest.data(), rest.data() + 2, ' '};
  const std::size_t size = rest[1] == 'x' ? 4 : 6;
  if (!is_one_of(rest[1], "xu") || rest.size() < size) return std::nullopt;
  std::uint32_t code = 0;
  const char* end = rest.data() + size;
  if (std::from_chars(rest.data() + 2, end, code, 16).ptr != end) return std::nullopt;
  // A byte outside ASCII and a surrogate are only parts of characters.
  const bool is_whole = rest[1] == 'x' ? code < 0x80 : code < 0xD800 || code > 0xDFFF;
  return MarkupMatch{rest.data(), end, is_whole && code > ' ' ? static_cast<char32_t>(code) : U' '};
}

}  // namespace

std::optional<MarkupMatch> match_terminal_escape(const char* at, const char* end) {
  if (*at == '\x1b') return match_after_escape_byte(at, end);
  const std::string_view rest = utf8::between(at, end);
  const std::size_t bracket = rest.substr(0, 7).find('[', 2);
  if (bracket == std::string_view::npos) return std::nullopt;
  for (const std::string_view spelling :
       {"\\x1b", "\\x1B", "\\033", "\\33", "\\e", "\\u001b", "\\u001B", "#033", "^["}) {
    if (rest.substr(0, bracket) == spelling)
      return match_control_sequence(at, at + bracket + 1, end);
  }
  return std::nullopt;
}

std::optional<MarkupMatch> match_escaped_character(std::string_view text, const char* at) {
  const std::string_view rest = utf8::between(at, text.data() + text.size());
  if (*at == '\\') {
    const std::optional<MarkupMatch> match = match_c_escape(rest);
    return match && !continues_windows_path(text, at) && !is_in_account_name(text, at)
               ? match
               : std::nullopt;
  }
  // Only the control characters that messages really have, so that `#024` stays a number.
  for (const std::string_view code : {"#000", "#007", "#010", "#011", "#012", "#015", "#033"}) {
    if (rest.starts_with(code)) return MarkupMatch{at, at + code.size(), ' '};
  }
  return std::nullopt;
}

}  // namespace tfidf
