#include "text/logs/colour_codes.hpp"

#include <cstddef>
#include <optional>

#include "support/size.hpp"
#include "support/storage/buffer.hpp"
#include "support/text.hpp"
#include "text/logs/log_values.hpp"
#include "text/tokenizers/escapes.hpp"

namespace tfidf {
namespace {

bool may_have_colour_codes(std::string_view line) {
  for (std::size_t at = line.find('['); at != std::string_view::npos; at = line.find('[', at + 1)) {
    if (at > 0 && line[at - 1] == '\x1b') return true;
    std::size_t end = at + 1;
    while (end < line.size() && line[end] >= '0' && line[end] <= ';') ++end;
    if (end > at + 1 && end < line.size() && line[end] == 'm') return true;
  }
  return false;
}

std::optional<MarkupMatch> match_colour_code(const char* at, const char* end) {
  if (*at == '[') {
    const char* const code_end = bare_colour_end(at + 1);
    return code_end != nullptr ? std::optional(MarkupMatch{at, code_end, 0}) : std::nullopt;
  }
  const bool may_start = *at == '\x1b' || *at == '\\' || *at == '#' || *at == '^';
  return may_start ? match_terminal_escape(at, end) : std::nullopt;
}

}  // namespace

std::string_view without_colour_codes(std::string_view line, std::string& copy) {
  const std::string_view head = utf8_prefix(line, 64 * kibibyte);
  if (!may_have_colour_codes(head)) return line;
  copy.assign(head).append(padding, ' ');
  std::size_t size = 0;
  const char* const end = copy.data() + head.size();
  for (const char* at = copy.data(); at < end;) {
    if (const std::optional<MarkupMatch> code = match_colour_code(at, end)) {
      if (code->character != 0) copy[size++] = ' ';
      at = code->end;
    } else {
      copy[size++] = *at++;
    }
  }
  return {copy.data(), size};
}

}  // namespace tfidf
