// Links and handles that are known by their domain names. These functions read forward up to white
// space, a character outside ASCII, or the NUL after the text.
#pragma once

namespace tfidf {

inline bool is_link_byte(char byte) {
  return byte > ' ' && byte <= '~' && byte != '"' && byte != '<' && byte != '>' && byte != '\\';
}

/// The start of the `http` or `https` before `colon`, or null. The text starts at `begin`.
const char* scheme_start(const char* begin, const char* colon);

/// The end of the link that starts at `start`, in the text from `begin` to `end`.
const char* link_end(const char* begin, const char* start, const char* end);

/// The start of the `www` before `dot` if it begins a host's name, or null.
const char* www_start(const char* begin, const char* dot);

/// The end of the letters, digits, hyphens and single dots that start at `at`.
const char* host_end(const char* at);

/// If a link with no scheme has the host from `host` to `end`, returns the link's end. Otherwise
/// returns null.
const char* bare_link_end(const char* host, const char* end);

/// Extends a mention over the domain of a handle from Bluesky (`@ann.bsky.social`) or Mastodon
/// (`@bo@example.social`). The mention's name runs from `name` to `end`.
const char* handle_end(const char* name, const char* end);

}  // namespace tfidf
