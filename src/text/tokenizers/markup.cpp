#include "text/tokenizers/markup.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <utility>

#include "text/tokenizers/escapes.hpp"
#include "text/tokenizers/links.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

constexpr auto named_entities = std::to_array<std::pair<std::string_view, char32_t>>(
    {{"amp", '&'},    {"lt", '<'},     {"gt", '>'},      {"quot", '"'},   {"apos", '\''},
     {"AMP", '&'},    {"LT", '<'},     {"GT", '>'},      {"QUOT", '"'},   {"hellip", U'…'},
     {"ndash", U'–'}, {"mdash", U'—'}, {"lsquo", U'‘'},  {"rsquo", U'’'}, {"ldquo", U'“'},
     {"rdquo", U'”'}, {"bull", U'•'},  {"euro", U'€'},   {"trade", U'™'}, {"hearts", U'♥'},
     {"OElig", U'Œ'}, {"oelig", U'œ'}, {"Scaron", U'Š'}, {"scaron", U'š'}});

// The names of U+00A0 to U+00FF.
constexpr std::array<std::string_view, 96> latin1_entities = {
    "nbsp",   "iexcl",  "cent",   "pound",  "curren", "yen",    "brvbar", "sect",   "uml",
    "copy",   "ordf",   "laquo",  "not",    "shy",    "reg",    "macr",   "deg",    "plusmn",
    "sup2",   "sup3",   "acute",  "micro",  "para",   "middot", "cedil",  "sup1",   "ordm",
    "raquo",  "frac14", "frac12", "frac34", "iquest", "Agrave", "Aacute", "Acirc",  "Atilde",
    "Auml",   "Aring",  "AElig",  "Ccedil", "Egrave", "Eacute", "Ecirc",  "Euml",   "Igrave",
    "Iacute", "Icirc",  "Iuml",   "ETH",    "Ntilde", "Ograve", "Oacute", "Ocirc",  "Otilde",
    "Ouml",   "times",  "Oslash", "Ugrave", "Uacute", "Ucirc",  "Uuml",   "Yacute", "THORN",
    "szlig",  "agrave", "aacute", "acirc",  "atilde", "auml",   "aring",  "aelig",  "ccedil",
    "egrave", "eacute", "ecirc",  "euml",   "igrave", "iacute", "icirc",  "iuml",   "eth",
    "ntilde", "ograve", "oacute", "ocirc",  "otilde", "ouml",   "divide", "oslash", "ugrave",
    "uacute", "ucirc",  "uuml",   "yacute", "thorn",  "yuml"};

std::optional<char32_t> numbered_entity(std::string_view digits) {
  const bool hex = !digits.empty() && utf8::caseless(digits[0]) == 'x';
  const char* last = digits.data() + digits.size();
  std::uint32_t code = 0;
  const auto [end, error] = std::from_chars(digits.data() + hex, last, code, hex ? 16 : 10);
  if (error != std::errc() || end != last) return std::nullopt;
  const bool character = code != 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  return character ? code : ' ';
}

std::optional<char32_t> entity_character(std::string_view name) {
  if (name.starts_with('#')) return numbered_entity(name.substr(1));
  for (const auto& [known, character] : named_entities) {
    if (name == known) return character;
  }
  const auto* found = std::find(latin1_entities.begin(), latin1_entities.end(), name);
  if (found == latin1_entities.end()) return std::nullopt;
  return static_cast<char32_t>(0xA0 + (found - latin1_entities.begin()));
}

std::optional<MarkupMatch> match_entity(const char* at, const char* end) {
  constexpr std::size_t longest_name = 10;
  const std::string_view rest = utf8::between(at + 1, end).substr(0, longest_name + 1);
  const std::size_t size = rest.find(';');
  if (size == std::string_view::npos) return std::nullopt;
  const std::optional<char32_t> character = entity_character(rest.substr(0, size));
  if (!character) return std::nullopt;
  return MarkupMatch{at, at + size + 2, *character};
}

std::optional<MarkupMatch> match_link(const char* begin, const char* colon, const char* end) {
  if (!utf8::between(colon, end).starts_with("://")) return std::nullopt;
  const char* start = colon;
  if (start > begin && utf8::caseless(start[-1]) == 's') --start;
  if (start - begin < 4) return std::nullopt;
  start -= 4;
  const auto same = [](char byte, char letter) { return utf8::caseless(byte) == letter; };
  if (!std::equal(start, start + 4, "http", same)) return std::nullopt;
  const bool from_slack = start > begin && start[-1] == '<';  // <link|label>
  const auto ends_link = [from_slack](char byte) {
    return !is_link_byte(byte) || (from_slack && byte == '|');
  };
  return MarkupMatch{start, std::find_if(colon, end, ends_link), ' '};
}

/// Slack exports a mention as `<@U123|ann>`, a channel as `<#C123|general>` and an address as
/// `<mailto:a@b|a@b>`. This matches the part that its readers do not see.
std::optional<MarkupMatch> match_slack_target(const char* at, const char* end) {
  const std::string_view rest = utf8::between(at + 1, end).substr(0, 128);
  const bool is_tag = rest.starts_with('@') || rest.starts_with('#');
  if (!is_tag && !rest.starts_with("mailto:")) return std::nullopt;
  const std::size_t bar = rest.find_first_of("|<> \n");
  if (bar == std::string_view::npos || rest[bar] != '|') return std::nullopt;
  return MarkupMatch{at, &rest[bar] + 1, is_tag ? static_cast<char32_t>(rest[0]) : U' '};
}

}  // namespace

std::string_view markup_bytes(Markup markup) {
  if (markup == Markup::none) return {};
  return markup == Markup::tweets ? "\x1b\\#^&:<" : "\x1b\\#^";
}

std::optional<MarkupMatch> match_markup(std::string_view text, const char* at, Markup markup) {
  const char* end = text.data() + text.size();
  if (*at == ':') return match_link(text.data(), at, end);
  if (*at == '&') return match_entity(at, end);
  if (*at == '<') return match_slack_target(at, end);
  if (const auto escape = match_terminal_escape(at, end)) return escape;
  return markup == Markup::logs ? match_escaped_character(text, at) : std::nullopt;
}

}  // namespace tfidf
