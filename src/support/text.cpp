#include "support/text.hpp"

#include <fmt/format.h>
#include <simdjson.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

namespace tfidf {

bool is_utf8(std::string_view text) {
  return text.empty() || simdjson::validate_utf8(text.data(), text.size());
}

std::int32_t next_code_point(std::string_view text, std::size_t& at) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  UChar32 code_point = 0;
  U8_NEXT(bytes, at, text.size(), code_point);
  return code_point;
}

std::string_view utf8_prefix(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return text;
  for (int back = 0; back < 3 && bytes > 0 && (text[bytes] & 0xc0) == 0x80; ++back) --bytes;
  return text.substr(0, bytes);
}

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    const UChar32 code = next_code_point(text, at);
    if (code < 0) {
      for (std::size_t i = start; i < at; ++i) shown += fmt::format("\\x{:02x}", text[i] & 0xff);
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

std::string excerpt(std::string_view text, std::size_t bytes) {
  return printable(utf8_prefix(text, bytes)) + (text.size() > bytes ? "..." : "");
}

}  // namespace tfidf
