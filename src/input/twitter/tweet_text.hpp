// The API writes &, < and > in a tweet's text as &amp;, &lt; and &gt;, and escapes nothing else.
#pragma once

#include <string>
#include <string_view>

namespace tfidf {

/// Whether a field holds the text of a tweet, as `text` and `quoted_status.full_text` do.
bool names_tweet_text(std::string_view path);

/// Replaces the contents of `into` with the text as its author wrote it.
void unescape_tweet_text(std::string_view text, std::string& into);

}  // namespace tfidf
