#include "support/text.hpp"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <cstdint>

namespace tfidf {

std::string printable(std::string_view text) {
  std::string shown;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    UChar32 code = 0;
    U8_NEXT(bytes, at, text.size(), code);
    if (code < 0) {
      for (std::size_t i = start; i < at; ++i) shown += fmt::format("\\x{:02x}", bytes[i]);
    } else if (code == '\n' || code == '\r' || code == '\t') {
      shown += code == '\n' ? "\\n" : code == '\r' ? "\\r" : "\\t";
    } else if (u_iscntrl(code) && u_charType(code) != U_FORMAT_CHAR) {
      shown += code < 0x80 ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
    } else if (u_hasBinaryProperty(code, UCHAR_BIDI_CONTROL)) {
      shown += fmt::format("\\u{:04x}", code);
    } else {
      shown += text.substr(start, at - start);
    }
  }
  return shown;
}

}  // namespace tfidf
