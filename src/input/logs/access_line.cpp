#include "input/logs/access_line.hpp"

#include "input/bytes/search.hpp"
#include "input/logs/ascii.hpp"

namespace tfidf {
namespace {

std::string_view take_access_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(ascii::skip(text, word.size(), ascii::is_blank));
  return word;
}

/// Takes nothing unless the text starts with a whole quoted part.
std::optional<std::string_view> take_quoted_part(std::string_view& text) {
  if (!text.starts_with('"')) return std::nullopt;
  for (std::size_t end = 1; (end = find_any(text, end, '"', '\\')) < text.size(); end += 2) {
    if (text[end] != '"') continue;
    const std::string_view part = text.substr(1, end - 1);
    text.remove_prefix(ascii::skip(text, end + 1, ascii::is_blank));
    return part;
  }
  return std::nullopt;
}

/// The common format has `client identity user [time]`, and a virtual host may come before that.
std::string_view client_in(std::string_view head) {
  std::array<std::string_view, 3> last_words;
  for (head = head.substr(0, head.find('[')); !head.empty();) {
    last_words = {last_words[1], last_words[2], take_access_word(head)};
  }
  return last_words[0];
}

}  // namespace

std::optional<AccessLine> read_access_line(std::string_view line) {
  const std::string_view head = line.substr(0, line.find('"'));
  std::string_view rest = line.substr(head.size());
  auto request = take_quoted_part(rest);
  if (!request) return std::nullopt;
  AccessLine access;
  access.status = take_access_word(rest);
  if (access.status.size() != 3 || access.status[0] < '1' || access.status[0] > '5' ||
      ascii::skip(access.status, 0, ascii::is_digit) != 3) {
    return std::nullopt;
  }
  // A server also logs requests that are not HTTP at all.
  const bool follows_time = head.ends_with("] ");
  const std::size_t protocol = request->rfind(" HTTP/");
  if (protocol == not_found && !follows_time) return std::nullopt;
  *request = request->substr(0, protocol);
  if (ascii::byte_at(*request, ascii::skip(*request, 0, ascii::is_upper)) == ' ') {
    access.method = take_access_word(*request);
    access.path = *request;
  }
  if (follows_time) access.client = client_in(head);
  const std::string_view bytes = take_access_word(rest);
  if (ascii::is_digit(ascii::byte_at(bytes, 0))) access.bytes = bytes;
  access.referrer = take_quoted_part(rest).value_or("");
  access.agent = take_quoted_part(rest).value_or("");
  return access;
}

}  // namespace tfidf
