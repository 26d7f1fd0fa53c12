#include "text/logs/control_codes.hpp"

#include <cstddef>
#include <optional>

#include "support/size.hpp"
#include "support/storage/buffer.hpp"
#include "support/text.hpp"
#include "text/logs/log_values.hpp"
#include "text/tokenizers/escapes.hpp"

namespace tfidf {
namespace {

bool may_have_control_codes(std::string_view line) {
  for (std::size_t at = line.find('['); at != std::string_view::npos; at = line.find('[', at + 1)) {
    if (at > 0 && line[at - 1] == '\x1b') return true;
    std::size_t end = at + 1;
    while (end < line.size() && line[end] >= '0' && line[end] <= ';') ++end;
    if (end > at + 1 && end < line.size() && line[end] == 'm') return true;
  }
  return line.find("#0") != std::string_view::npos;
}

std::optional<MarkupMatch> match_control_code(std::string_view line, const char* at) {
  if (*at == '[') {
    const char* const code_end = bare_colour_end(at + 1);
    return code_end != nullptr ? std::optional(MarkupMatch{at, code_end, 0}) : std::nullopt;
  }
  if (*at != '\x1b' && *at != '\\' && *at != '#' && *at != '^') return std::nullopt;
  if (const auto escape = match_terminal_escape(at, line.data() + line.size())) return escape;
  return *at == '#' ? match_escaped_character(line, at) : std::nullopt;
}

}  // namespace

std::string_view without_control_codes(std::string_view line, std::string& copy) {
  const std::string_view head = utf8_prefix(line, 64 * kibibyte);
  if (!may_have_control_codes(head)) return line;
  copy.assign(head).append(padding, ' ');
  std::size_t size = 0;
  const std::string_view padded(copy.data(), head.size());
  for (const char* at = padded.data(); at < padded.data() + padded.size();) {
    if (const std::optional<MarkupMatch> code = match_control_code(padded, at)) {
      if (code->character != 0) copy[size++] = ' ';
      at = code->end;
    } else {
      copy[size++] = *at++;
    }
  }
  return {copy.data(), size};
}

}  // namespace tfidf
