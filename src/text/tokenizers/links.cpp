#include "text/tokenizers/links.hpp"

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

}  // namespace

const char* host_end(const char* at) {
  while (utf8::is_alphanumeric(*at)) {
    at = skip_bytes<utf8::is_alphanumeric>(at);
    if ((*at == '.' || *at == '-') && utf8::is_alphanumeric(at[1])) ++at;
  }
  return at;
}

const char* bare_link_end(const char* host, const char* end) {
  const std::string_view top = top_domain(host, end);
  // "www" alone is laughter in Japanese, so a second dot must follow.
  const bool is_web = word_code({host, 4}) == word_code("www.") && top.data() > host + 4;
  if (*end != '/') return is_web ? end : nullptr;
  const bool is_link = is_web || generic_domains.contains(top) || wordlike_domains.contains(top);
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
