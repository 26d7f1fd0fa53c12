// The shapes in which Twitter has delivered tweets.
#pragma once

#include <optional>

#include "input/json/json_value.hpp"
#include "support/walk.hpp"

namespace tfidf {

struct Tweet {
  Json object;
  Json text;  ///< untruncated, and the original's for a retweet
  std::optional<Json> id;
  bool is_retweet = false;
};

/// Visits the tweets in a record, which may be one tweet, a page of them, or a notice with none.
void each_tweet(Json record, const Visitor<Tweet>& visit);

}  // namespace tfidf
