// The shapes in which Twitter has delivered tweets.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "input/json/json_value.hpp"
#include "support/walk.hpp"

namespace tfidf {

inline constexpr std::string_view author_prefix = "author.";

struct Tweet {
  Json object;
  std::optional<Json> text;  ///< untruncated, and the original's for a retweet
  std::optional<Json> id;
  std::optional<Json> author;  ///< from the users that its page includes
  bool is_retweet = false;

  /// Like `find_path`, but it also knows the fields that are not where their names say.
  bool find(std::string_view path, Json& found) const;
};

struct TweetQuery {
  /// An object with one of these is a tweet, even if it has no text under Twitter's names.
  std::vector<std::string_view> text_paths;
  bool wants_authors = false;
};

/// Visits the tweets in a record, which may be one tweet, a page of them, or a notice with none.
void each_tweet(Json record, const TweetQuery& query, const Visitor<Tweet>& visit);

}  // namespace tfidf
