// Values that look like ordinary words or numbers, and are known by where they stand. In each
// function that takes a token and a text, the token is a view of the text.
#pragma once

#include <string_view>

namespace tfidf {

/// Whether a line's first word is the host in syslog's `14:00:01 host program[7]:`.
bool is_host_name(std::string_view token, std::string_view text);

/// Whether the text ends like `host=`, so that the next word names a host.
bool ends_with_host_key(std::string_view text);

/// Extends a path over its query string, and `Mozilla/5.0` over the rest of a quoted browser.
std::string_view with_query_or_agent(std::string_view token, std::string_view text);

/// Whether three digits follow `status` or `HTTP`.
bool is_http_status(std::string_view token, std::string_view text);

/// False if `is_http_status` is false whatever the digits of the text are.
bool may_be_http_status(std::string_view token, std::string_view text);

/// The thread in a masked line's `INFO [thread] a.b.Logger` or `[thread] INFO a.b.Logger`, or
/// nothing. Without a logger's name, the brackets may be all that says which part wrote the line.
std::string_view thread_name_in(std::string_view masked_line);

}  // namespace tfidf
