#include "input/twitter/tweets.hpp"

#include <unordered_map>

namespace tfidf {
namespace {

std::optional<Json> string_at(Json value, std::string_view key) {
  Json found;
  if (!find_path(value, key, found) || !found.is_string()) return std::nullopt;
  return found;
}

/// The members that show whether an object is a tweet, a retweet or a page of tweets. They are all
/// found in one pass.
struct TweetKeys {
  explicit TweetKeys(Json value) {
    simdjson::dom::object object;
    if (value.get(object) != simdjson::SUCCESS) return;
    for (const auto [key, child] : object) {
      if (child.is_null()) continue;
      if (key == "text" && child.is_string()) text = child;
      if (key == "full_text" && child.is_string()) full_text = child;
      if (key == "extended_tweet") long_text = string_at(child, "full_text");
      if (key == "note_tweet") note_text = string_at(child, "text");
      if (key == "id") id = child;
      if (key == "id_str") id_string = child;
      if (key == "retweeted_status") original = child;
      if (key == "referenced_tweets") references = child;
      if (key == "tweet") archived = child;
      if (key == "data" || key == "statuses" || key == "results") page = child;
      if (key == "includes") includes = child;
    }
  }

  std::optional<Json> best_text() const {
    for (const auto& candidate : {note_text, long_text, full_text}) {
      if (candidate) return candidate;
    }
    return text;
  }

  std::optional<Json> text, full_text, long_text, note_text, id, id_string;
  std::optional<Json> original, references, archived, page, includes;
};

/// The tweets that a page of API version 2 refers to, by id.
using IncludedTweets = std::unordered_map<std::string_view, Json>;

IncludedTweets included_tweets(const std::optional<Json>& includes) {
  IncludedTweets tweets;
  const auto list = includes ? find_as<simdjson::dom::array>(*includes, "tweets") : std::nullopt;
  if (!list) return tweets;
  for (const Json tweet : *list) {
    if (const auto id = find_as<std::string_view>(tweet, "id")) tweets.emplace(*id, tweet);
  }
  return tweets;
}

/// Returns the original of a retweet, or nothing for other tweets. If the page does not include the
/// original, it returns the reference to it, which has no text.
std::optional<Json> original_of(const TweetKeys& keys, const IncludedTweets& included) {
  simdjson::dom::array references;
  if (!keys.references || keys.references->get(references) != simdjson::SUCCESS) {
    return keys.original;
  }
  for (const Json reference : references) {
    if (find_as<std::string_view>(reference, "type") != "retweeted") continue;
    const auto found = included.find(find_as<std::string_view>(reference, "id").value_or(""));
    return found != included.end() ? found->second : reference;
  }
  return keys.original;
}

void visit_tweets(Json value, const IncludedTweets& included, bool archived,
                  const Visitor<Tweet>& visit) {
  if (simdjson::dom::array list; value.get(list) == simdjson::SUCCESS) {
    for (const Json element : list) visit_tweets(element, included, archived, visit);
    return;
  }
  const TweetKeys keys(value);
  const auto text = keys.best_text();
  if (!text) {
    if (keys.archived) visit_tweets(*keys.archived, included, true, visit);
    if (keys.page) visit_tweets(*keys.page, included_tweets(keys.includes), false, visit);
    return;
  }
  Tweet tweet{value, *text, keys.id_string ? keys.id_string : keys.id};
  if (const auto original = original_of(keys, included)) {
    tweet.is_retweet = true;
    tweet.text = TweetKeys(*original).best_text().value_or(*text);
  } else if (archived) {
    // The archive keeps no other trace of a retweet.
    tweet.is_retweet = text->get_string().value_unsafe().starts_with("RT @");
  }
  visit(tweet);
}

}  // namespace

void each_tweet(Json record, const Visitor<Tweet>& visit) {
  visit_tweets(record, {}, false, visit);
}

}  // namespace tfidf
