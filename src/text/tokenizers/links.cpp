#include "text/tokenizers/links.hpp"

#include <algorithm>
#include <string_view>

#include "text/tokenizers/short_words.hpp"

namespace tfidf {
namespace {

// People leave out the space after a full stop, so only a known ending makes a domain name.
constexpr ShortWords generic_domains{
    "com", "org", "net", "edu", "gov", "info", "biz", "io", "dev", "app", "xyz", "social", "blog",
    "co",  "uk",  "jp",  "fr",  "ca",  "au",   "br",  "nl", "eu",  "ru",  "tv",  "fm"};
// These are also words or names. They count only before a slash.
constexpr ShortWords wordlike_domains{"ly", "gl", "be", "me", "it", "in", "us",  "to", "de",
                                      "es", "is", "am", "at", "st", "tt", "ws",  "gd", "gg",
                                      "cc", "ch", "cn", "kr", "se", "ai", "news"};

/// The part of a host after its last dot. It is empty if there is no dot.
std::string_view top_domain(const char* host, const char* end) {
  const std::string_view name = utf8::between(host, end);
  const std::size_t dot = name.rfind('.');
  return name.substr(dot == std::string_view::npos ? name.size() : dot + 1);
}

// These end the names of files and libraries, as in `node.js/react`, more often than of hosts.
constexpr ShortWords file_endings{"js", "ts", "py", "md", "cs", "rb"};

// "www" alone is laughter in Japanese, so a second dot must follow.
bool is_web_host(const char* host, const char* end) {
  return word_code({host, 4}) == word_code("www.") && top_domain(host, end).data() > host + 4;
}

/// Whether an unknown ending and the path after it make a short link, such as `nyti.ms/4fY`. Any
/// two letters may be a country's. After other endings, the path must mix letters and digits.
bool is_short_link(std::string_view top, const char* path) {
  const std::string_view code = utf8::between(path, skip_bytes<utf8::is_alphanumeric>(path));
  if (top.size() < 2 || code.size() < 3 || !std::ranges::all_of(top, utf8::is_letter)) return false;
  if (top.size() == 2 && !file_endings.contains(top)) return true;
  return std::ranges::any_of(code, utf8::is_digit) && std::ranges::any_of(code, utf8::is_letter);
}

}  // namespace

const char* scheme_start(const char* begin, const char* colon) {
  const char* start = colon;
  if (start > begin && utf8::caseless(start[-1]) == 's') --start;
  if (start - begin < 4) return nullptr;
  start -= 4;
  const auto same = [](char byte, char letter) { return utf8::caseless(byte) == letter; };
  return std::equal(start, start + 4, "http", same) ? start : nullptr;
}

const char* link_end(const char* begin, const char* start, const char* end) {
  const bool from_slack = start > begin && start[-1] == '<';  // <link|label>
  return std::find_if(start, end, [from_slack](char byte) {
    return !is_link_byte(byte) || (from_slack && byte == '|');
  });
}

const char* www_start(const char* begin, const char* dot) {
  if (dot - begin < 3) return nullptr;
  const char* const start = dot - 3;
  if (word_code({start, 3}) != word_code("www")) return nullptr;
  if (start > begin && utf8::is_alphanumeric(start[-1])) return nullptr;
  return is_web_host(start, host_end(start)) ? start : nullptr;
}

const char* host_end(const char* at) {
  while (utf8::is_alphanumeric(*at)) {
    at = skip_bytes<utf8::is_alphanumeric>(at);
    if ((*at == '.' || *at == '-') && utf8::is_alphanumeric(at[1])) ++at;
  }
  return at;
}

const char* bare_link_end(const char* host, const char* end) {
  const std::string_view top = top_domain(host, end);
  const bool is_web = is_web_host(host, end);
  if (*end != '/') return is_web ? end : nullptr;
  const bool is_link = is_web || generic_domains.contains(top) || wordlike_domains.contains(top) ||
                       is_short_link(top, end + 1);
  return is_link ? skip_bytes<is_link_byte>(end) : nullptr;
}

const char* handle_end(const char* name, const char* end) {
  if (*end == '@') {
    const char* server_end = host_end(end + 1);
    const std::string_view top = top_domain(end + 1, server_end);
    return top.size() >= 2 && utf8::is_letter(top[0]) ? server_end : end;
  }
  if (*end != '.' && *end != '-') return end;
  for (const char* last = host_end(name); last > end;) {
    const std::string_view top = top_domain(name, last);
    if (top.empty()) break;
    if (generic_domains.contains(top)) return last;
    last = top.data() - 1;
  }
  return end;
}

}  // namespace tfidf
