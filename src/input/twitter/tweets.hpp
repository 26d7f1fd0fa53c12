// The shapes in which Twitter has delivered tweets.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/json/json_value.hpp"
#include "support/walk.hpp"
#include "times/time_reader.hpp"

namespace tfidf {

inline constexpr std::string_view author_prefix = "author.";

struct Tweet {
  Json object;
  std::optional<Json> text;  ///< untruncated, and the original's for a retweet
  std::optional<Json> id;
  std::optional<Json> author;  ///< from the users that its page includes
  bool is_retweet = false;
  bool has_includes = false;  ///< whether its page has tweets or users beside its own
  bool is_in_array = false;   ///< whether its record is a page or a list of tweets

  /// Like `find_path`, but `text` gives the untruncated text, `created_at` also finds `createdAt`,
  /// and `author.` looks among the page's users.
  bool find(std::string_view path, Json& found) const;
};

struct TweetQuery {
  /// An object with one of these is a tweet, even if it has no text under Twitter's names.
  std::vector<std::string_view> text_paths;
  bool wants_authors = false;
};

/// Visits the tweets in a record, which may be one tweet, a page of them, or a notice with none.
void each_tweet(Json record, const TweetQuery& query, const Visitor<Tweet>& visit);

/// Whether a field holds the text of a tweet, as `text` and `quoted_status.full_text` do.
bool names_tweet_text(std::string_view path);

/// Replaces the contents of `into` with the text as its author wrote it. The API writes &, < and >
/// as &amp;, &lt; and &gt;, and escapes nothing else.
void unescape_tweet_text(std::string_view text, std::string& into);

/// Rewrites "Sun Aug 31 00:29:15 +0000 2014" or "2014-08-31T00:29:15.000Z" as ISO 8601 in `zone`.
/// Returns nothing for any other text.
std::optional<std::string> tweet_time_as_iso(std::string_view time, TimeReader& reader);

}  // namespace tfidf
