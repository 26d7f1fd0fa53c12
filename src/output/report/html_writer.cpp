#include "output/report/html_writer.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "support/text.hpp"

namespace tfidf {
namespace {

bool has_code_point_in(std::string_view text, std::int32_t first, std::int32_t last) {
  for (std::size_t at = 0; at < text.size();) {
    const std::int32_t code = next_code_point(text, at);
    if (code >= first && code <= last) return true;
  }
  return false;
}

std::string_view html_for(std::string_view special) {
  switch (special.front()) {
    case '&':
      return "&amp;";
    case '<':
      return "&lt;";
    case '>':
      return "&gt;";
    case '"':
      return "&quot;";
    case '\'':
      return "&#39;";
    case '\r':
      return special.starts_with("\r\n") ? "" : "\\r";
    default:
      return special.substr(0, 1);
  }
}

}  // namespace

void HtmlWriter::put_passage(const Passage& passage) {
  const bool is_japanese = is_japanese_ && has_code_point_in(passage.text, U'、', U'鿿');
  sink_.put(is_japanese ? "<bdi lang=\"ja\">" : "<bdi>");
  passage.for_each_stretch([&](std::string_view stretch, bool is_marked) {
    if (is_marked) return put("<mark>{}</mark>", stretch);
    put("{}", stretch);
  });
  put("</bdi>");
}

void HtmlWriter::put_asset(std::string_view element, std::string_view source) {
  sink_.put(fmt::format("<{0}>{1}</{0}>\n", element, source));
}

std::string HtmlWriter::escaped(std::string_view text) {
  std::string html;
  while (true) {
    const std::size_t plain = std::min(text.find_first_of("&<>\"'\r\n\t"), text.size());
    html += printable(text.substr(0, plain));
    if (plain == text.size()) return html;
    html += html_for(text.substr(plain));
    text.remove_prefix(plain + 1);
  }
}

bool has_kana(std::string_view text) {
  return has_code_point_in(text, U'ぁ', U'ヺ');
}

}  // namespace tfidf
