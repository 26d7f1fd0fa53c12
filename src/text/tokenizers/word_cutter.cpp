#include "text/tokenizers/word_cutter.hpp"

#include <unicode/utf16.h>

#include "text/unicode/icu_status.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {

void WordCutter::cut(std::string_view stretch, TermBuffer& terms) {
  while (stretch.size() > utf8::length(stretch[0])) {
    const std::string_view part = first_part(stretch);
    load(part);
    std::size_t done = 0;
    for (int unit = ubrk_next(breaks_.get()); unit != UBRK_DONE; unit = ubrk_next(breaks_.get())) {
      const std::size_t end = offsets_[unit];
      if (end == part.size() && end != stretch.size() && done > part.size() / 2) break;
      terms.add(part.substr(done, end - done));
      done = end;
    }
    stretch.remove_prefix(done);
    if (stretch.empty()) return;
  }
  terms.add(stretch);
}

// Converts to UTF-16, which ICU's break iterator reads in place. It would read UTF-8 through a
// slow adapter.
void WordCutter::load(std::string_view part) {
  std::int32_t size = 0;
  for (const char* at = part.data(); at < part.data() + part.size();) {
    offsets_[size] = static_cast<std::uint16_t>(at - part.data());
    const char32_t code = utf8::next(at);
    U16_APPEND_UNSAFE(units_, size, code);
  }
  offsets_[size] = static_cast<std::uint16_t>(part.size());

  UErrorCode status = U_ZERO_ERROR;
  if (!breaks_) breaks_.reset(ubrk_open(UBRK_WORD, "", nullptr, 0, &status));
  check_icu(status, "load its rules for word breaks");
  ubrk_setText(breaks_.get(), units_.data(), size, &status);
  check_icu(status, "find word breaks");
}

std::string_view first_part(std::string_view stretch) {
  if (stretch.size() <= WordCutter::part_bytes) return stretch;
  return utf8::between(stretch.data(), utf8::start(stretch.data() + WordCutter::part_bytes));
}

}  // namespace tfidf
