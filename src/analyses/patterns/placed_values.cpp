#include "analyses/patterns/placed_values.hpp"

#include <algorithm>
#include <cstddef>

#include "analyses/patterns/known_words.hpp"
#include "input/logs/ascii.hpp"
#include "input/logs/log_level.hpp"

namespace tfidf {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

std::string_view text_before(std::string_view token, std::string_view text) {
  return text.substr(0, token.data() - text.data());
}

std::string_view text_after(std::string_view token, std::string_view text) {
  return text.substr(token.data() - text.data() + token.size());
}

/// Removes and returns the text up to the next space.
std::string_view take_chunk(std::string_view& text) {
  text.remove_prefix(ascii::skip(text, 0, ascii::is_blank));
  const std::string_view chunk = text.substr(0, text.find(' '));
  text.remove_prefix(chunk.size());
  return chunk;
}

std::string_view last_chunk(std::string_view text) {
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text.substr(text.rfind(' ') + 1);
}

bool has_process_id(std::string_view tag) {
  const std::size_t bracket = tag.find('[');
  return bracket != nowhere && bracket > 0 && ascii::is_digit(ascii::byte_at(tag, bracket + 1));
}

bool ends_with_caseless(std::string_view text, std::string_view lower) {
  return text.size() >= lower.size() &&
         std::ranges::equal(text.substr(text.size() - lower.size()), lower, {}, ascii::to_lower);
}

/// The text before a number, without the marks between them or a last word `code`.
std::string_view status_key_before(std::string_view token, std::string_view text) {
  std::string_view key = text_before(token, text);
  while (!key.empty() && ascii::is_one_of(key.back(), " :=\"")) key.remove_suffix(1);
  if (ends_with_caseless(key, "code")) {
    key.remove_suffix(4);
    if (key.ends_with('_') || key.ends_with(' ')) key.remove_suffix(1);
  }
  return key;
}

bool is_level_word(std::string_view word) {
  return word.size() > 3 && parse_level(word).has_value();
}

}  // namespace

bool is_host_name(std::string_view token, std::string_view text) {
  const std::string_view before = text_before(token, text);
  std::string_view rest = text_after(token, text);
  if (!before.ends_with(' ') || !rest.starts_with(' ')) return false;
  if (std::ranges::count(last_chunk(before), ':') < 2) return false;
  const std::string_view tag = take_chunk(rest);
  bool has_tag = tag.ends_with(':') && (has_process_id(tag) || tag == "kernel:");
  // After syslog's own form of time, which starts with the month, less proof is needed.
  if (!has_tag && !ascii::is_digit(text[0]) && text[0] != '[' && before.size() <= 20) {
    has_tag = tag.ends_with(':') || has_process_id(tag) || has_process_id(take_chunk(rest)) ||
              has_process_id(take_chunk(rest));
  }
  return has_tag && !is_outcome(token);
}

bool ends_with_host_key(std::string_view text) {
  if (text.ends_with('"')) text.remove_suffix(1);
  return text.ends_with("host=") || text.ends_with("hostname=");
}

std::string_view with_query_or_agent(std::string_view token, std::string_view text) {
  const std::string_view rest = text_after(token, text);
  std::size_t more = 0;
  if (rest.starts_with('?')) {
    more = std::min(rest.find_first_of(" \t\n\"'"), rest.size());
  } else if (token.starts_with("Mozilla/") && text_before(token, text).ends_with('"')) {
    more = std::min(rest.find_first_of("\"\n"), rest.size());
  }
  return {token.data(), token.size() + more};
}

bool may_be_http_status(std::string_view token, std::string_view text) {
  std::string_view key = status_key_before(token, text);
  if (ends_with_caseless(key, "status")) return true;
  while (!key.empty() && (ascii::is_digit(key.back()) || key.back() == '.')) key.remove_suffix(1);
  return key.ends_with("HTTP") || key.ends_with("HTTP/");
}

bool is_http_status(std::string_view token, std::string_view text) {
  if (token[0] < '1' || token[0] > '5') return false;
  const std::string_view key = status_key_before(token, text);
  if (ends_with_caseless(key, "status")) return !key.ends_with("exit status");
  return key.ends_with("HTTP") || key.ends_with("HTTP/1.1") || key.ends_with("HTTP/1.0") ||
         key.ends_with("HTTP/2") || key.ends_with("HTTP/2.0");
}

std::string_view thread_name_in(std::string_view masked_line) {
  constexpr std::size_t latest_start = 16;
  const std::size_t open = masked_line.substr(0, latest_start).find(" [");
  if (open == nowhere) return {};
  const std::size_t close = masked_line.find("] ", open);
  if (close == nowhere) return {};
  std::string_view rest = masked_line.substr(close + 1);
  if (!is_level_word(last_chunk(masked_line.substr(0, open))) && !is_level_word(take_chunk(rest))) {
    return {};
  }
  const std::string_view logger = take_chunk(rest);
  const bool names_logger = logger.find('.') < logger.size() - 1 || logger == "\1:";
  return names_logger ? masked_line.substr(open, close - open) : std::string_view();
}

}  // namespace tfidf
