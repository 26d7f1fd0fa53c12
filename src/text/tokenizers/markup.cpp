#include "text/tokenizers/markup.hpp"

#include <algorithm>

#include "support/html_entities.hpp"
#include "text/tokenizers/escapes.hpp"
#include "text/tokenizers/links.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

/// A tweet is not HTML, so "&copy" is an entity only with its semicolon.
std::optional<MarkupMatch> match_entity(const char* at, const char* end) {
  const std::optional<HtmlEntity> entity = decode_html_entity(utf8::between(at, end));
  if (!entity || at[entity->size - 1] != ';') return std::nullopt;
  return MarkupMatch{at, at + entity->size, entity->characters[0], entity->characters[1]};
}

std::optional<MarkupMatch> match_link(const char* begin, const char* colon, const char* end) {
  if (!utf8::between(colon, end).starts_with("://")) return std::nullopt;
  const char* const start = scheme_start(begin, colon);
  if (start == nullptr) return std::nullopt;
  return MarkupMatch{start, link_end(begin, start, end), ' '};
}

/// Discord writes a server's own emoji as `<:name:id>`, or `<a:name:id>` if it moves. Its readers
/// see only the name.
std::optional<MarkupMatch> match_discord_emoji(const char* at, const char* end) {
  const std::string_view rest = utf8::between(at, end).substr(0, 64);
  if (!rest.starts_with("<:") && !rest.starts_with("<a:")) return std::nullopt;
  const char* const limit = rest.data() + rest.size();
  const char* const name = at + rest.find(':') + 1;
  const char* const colon = std::find_if_not(
      name, limit, [](char byte) { return utf8::is_alphanumeric(byte) || byte == '_'; });
  if (colon == name || colon == limit || *colon != ':') return std::nullopt;
  const char* const close = std::find_if_not(colon + 1, limit, utf8::is_digit);
  if (close == colon + 1 || close == limit || *close != '>') return std::nullopt;
  return MarkupMatch{at, close + 1, ' ', 0, utf8::between(name, colon)};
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
  if (*at == '<') {
    const auto emoji = match_discord_emoji(at, end);
    return emoji ? emoji : match_slack_target(at, end);
  }
  if (const auto escape = match_terminal_escape(at, end)) return escape;
  return markup == Markup::logs ? match_escaped_character(text, at) : std::nullopt;
}

}  // namespace tfidf
