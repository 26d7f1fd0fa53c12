// HTML is taken apart as HTML5's tokenizer does it, with one difference. Posts and logs mix markup
// with plain text, so what only resembles a tag, such as `a<b` or `<me@example.org>`, stays text.
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <string>

#include "input/bytes/search.hpp"
#include "input/cleaning/cleaning.hpp"
#include "support/html_entities.hpp"

namespace tfidf {
namespace {

/// The tags that may stand inside a word. All others separate words, as those of XML should.
constexpr auto inline_tags = std::to_array<std::string_view>(
    {"a",      "abbr",   "acronym", "b",   "bdi",  "bdo", "big",  "cite",  "code",
     "data",   "del",    "dfn",     "em",  "font", "i",   "img",  "ins",   "kbd",
     "label",  "mark",   "nobr",    "q",   "ruby", "s",   "samp", "small", "span",
     "strike", "strong", "sub",     "sup", "time", "tt",  "u",    "var",   "wbr"});

bool is_tag_letter(char byte) {
  return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

bool is_tag_space(char byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

class HtmlStripper {
 public:
  HtmlStripper(std::string_view html, Buffer<char>& into) : html_(html), into_(into) {}

  void run() {
    for (std::size_t at = 0; at < html_.size();) {
      const std::size_t special = find_any(html_, at, '<', '&');
      write(html_.substr(at, special - at));
      if (special == html_.size()) return;
      at = html_[special] == '&' ? take_entity(special) : take_markup(special);
      if (at == special) write(html_.substr(at++, 1));
    }
  }

 private:
  void write(std::string_view text) {
    if (text.empty()) return;
    if (separates_ && !into_.empty() && !is_tag_space(into_.back()) && !is_tag_space(text[0])) {
      into_.push_back(' ');
    }
    separates_ = false;
    into_.append(text);
  }

  // Each `take` returns the index past what it consumed, which is `start` if that is plain text.

  std::size_t take_entity(std::size_t start) {
    const std::optional<HtmlEntity> entity = decode_html_entity(html_.substr(start));
    if (!entity) return start;
    decoded_.clear();
    for (const char32_t character : entity->characters) {
      if (character != 0)
        icu::UnicodeString(static_cast<UChar32>(character)).toUTF8String(decoded_);
    }
    write(decoded_);
    return start + entity->size;
  }

  std::size_t take_markup(std::size_t start) {
    const std::string_view rest = html_.substr(start + 1);
    if (rest.empty() || tags_ended_) return start;
    if (rest.starts_with("!--")) return take_comment(start);
    if (rest.starts_with("![CDATA[") && !in_cdata_) return take_cdata(start + 9);
    const bool declares = rest.size() > 1 && (rest[0] == '!' || rest[0] == '?');
    if (!declares) return take_tag(start);
    const std::size_t end = is_tag_letter(rest[1]) || rest[1] == '[' ? tag_end(start) : not_found;
    return end == not_found ? start : end;
  }

  /// The dashes of "-->" may be those that opened the comment, but those of "--!>" may not.
  std::size_t take_comment(std::size_t start) const {
    const std::size_t contents = start + 4;
    for (std::size_t at = contents; (at = html_.find('>', at)) != not_found; ++at) {
      if (html_.substr(0, at).ends_with("--") ||
          html_.substr(contents, at - contents).ends_with("--!")) {
        return at + 1;
      }
    }
    return html_.size();
  }

  /// Feeds wrap HTML in CDATA, so its contents are stripped too.
  std::size_t take_cdata(std::size_t contents) {
    const std::size_t end = std::min(html_.find("]]>", contents), html_.size());
    HtmlStripper inner(html_.substr(contents, end - contents), into_);
    inner.separates_ = inner.in_cdata_ = separates_ = true;
    inner.run();
    return std::min(end + 3, html_.size());
  }

  std::size_t take_tag(std::size_t start) {
    const bool closes = html_[start + 1] == '/';
    const std::string_view name = tag_name(start + (closes ? 2 : 1));
    const std::size_t end = name.empty() ? not_found : tag_end(start);
    if (end == not_found) return start;
    const auto is_named = [&](std::string_view tag) {
      return equal_ignoring_ascii_case(name, tag);
    };
    separates_ = separates_ || std::ranges::none_of(inline_tags, is_named);
    const bool opens_code =
        !closes && html_[end - 2] != '/' && (is_named("script") || is_named("style"));
    if (!opens_code) return end;
    std::size_t at = end;
    while ((at = html_.find("</", at)) != not_found && !is_named(tag_name(at + 2))) at += 2;
    return std::min(at, html_.size());
  }

  /// Returns the name that starts at `start`, or an empty one if it cannot be that of a tag.
  std::string_view tag_name(std::size_t start) const {
    for (std::size_t at = start; at < html_.size(); ++at) {
      const char byte = html_[at];
      if (is_tag_letter(byte)) continue;
      if (at == start) break;
      if ((byte >= '0' && byte <= '9') || byte == '-' || byte == '_' || byte == ':') continue;
      const bool ends = (byte == '>' || byte == '/' || is_tag_space(byte)) && html_[at - 1] != ':';
      return ends ? html_.substr(start, at - start) : "";
    }
    return "";
  }

  /// Returns the index past the first `>` that is not in a quoted value, or `not_found`.
  std::size_t tag_end(std::size_t at) {
    while ((at = find_any(html_, at, '>', '=')) < html_.size()) {
      if (html_[at++] == '>') return at;
      while (at < html_.size() && is_tag_space(html_[at])) ++at;
      if (at < html_.size() && (html_[at] == '"' || html_[at] == '\'')) {
        if (const std::size_t close = html_.find(html_[at], at + 1); close != not_found) at = close;
      } else {
        // In a value without quotes, "=" and quotes are ordinary characters.
        while (at < html_.size() && html_[at] != '>' && !is_tag_space(html_[at])) ++at;
      }
    }
    tags_ended_ = true;
    return not_found;
  }

  std::string_view html_;
  Buffer<char>& into_;
  std::string decoded_;
  bool separates_ = false;   ///< a tag that separates words came after the last text
  bool tags_ended_ = false;  ///< a tag was never closed; searching again would be quadratic
  bool in_cdata_ = false;
};

}  // namespace

std::string_view strip_html(std::string_view text, Buffer<char>& into) {
  if (find_any(text, 0, '<', '&') == text.size()) return text;
  into.clear();
  into.reserve(text.size());  // an empty result must be padded too
  HtmlStripper(text, into).run();
  return into.view();
}

}  // namespace tfidf
