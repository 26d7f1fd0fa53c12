#include "input/twitter/tweets.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "times/time_cursor.hpp"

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
      if (key == "note_tweet" || key == "note_post") note_text = string_at(child, "text");
      if (key == "id") id = child;
      if (key == "id_str") id_string = child;
      if (key == "retweeted_status") original = child;
      if (key == "referenced_tweets" || key == "referenced_posts") references = child;
      if (key == "tweet" || key == "noteTweet") archived = child;
      if (key == "noteTweetId") note_id = child;
      if (key == "core") core = child;
      if (key == "data" || key == "statuses" || key == "results") page = child;
      if (key == "includes") includes = child;
    }
  }

  std::optional<Json> best_text() const {
    for (const auto& candidate : {note_text, long_text, full_text}) {
      if (candidate) return candidate;
    }
    return note_id && core ? string_at(*core, "text") : text;
  }

  std::optional<Json> best_id() const { return id_string ? id_string : id ? id : note_id; }

  std::optional<Json> text, full_text, long_text, note_text, id, id_string;
  std::optional<Json> note_id, core;  // of a long post in an account archive
  std::optional<Json> original, references, archived, page, includes;
};

using ObjectsById = std::unordered_map<std::string_view, Json>;

/// What a page of API version 2 holds besides its own tweets.
struct Included {
  ObjectsById tweets;
  ObjectsById users;
  bool is_present = false;
};

ObjectsById included_objects(const std::optional<Json>& includes, std::string_view kind) {
  ObjectsById objects;
  const auto list = includes ? find_as<simdjson::dom::array>(*includes, kind) : std::nullopt;
  if (!list) return objects;
  for (const Json object : *list) {
    if (const auto id = find_as<std::string_view>(object, "id")) objects.emplace(*id, object);
  }
  return objects;
}

std::optional<Json> author_of(Json tweet, const ObjectsById& users) {
  if (users.empty()) return std::nullopt;
  const auto found = users.find(find_as<std::string_view>(tweet, "author_id").value_or(""));
  return found != users.end() ? std::optional(found->second) : std::nullopt;
}

bool has_named_text(Json value, const TweetQuery& query) {
  return std::ranges::any_of(query.text_paths, [&](std::string_view path) {
    Json found;
    return find_path(value, path, found) && !found.is_object();
  });
}

/// Returns the original of a retweet, or nothing for other tweets. If the page does not include the
/// original, it returns the reference to it, which has no text.
std::optional<Json> original_of(const TweetKeys& keys, const ObjectsById& included) {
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

void visit_tweets(Json value, const TweetQuery& query, const Included& included, bool archived,
                  const Visitor<Tweet>& visit) {
  if (simdjson::dom::array list; value.get(list) == simdjson::SUCCESS) {
    const auto visit_element = [&](Tweet tweet) {
      tweet.is_in_array = true;
      visit(tweet);
    };
    for (const Json element : list) visit_tweets(element, query, included, archived, visit_element);
    return;
  }
  const TweetKeys keys(value);
  const auto text = keys.best_text();
  if (!text && !has_named_text(value, query)) {
    if (keys.archived) visit_tweets(*keys.archived, query, included, true, visit);
    if (!keys.page) return;
    Included page{included_objects(keys.includes, "tweets")};
    page.is_present = keys.includes.has_value();
    page.tweets.merge(included_objects(keys.includes, "posts"));
    if (query.wants_authors) page.users = included_objects(keys.includes, "users");
    return visit_tweets(*keys.page, query, page, false, visit);
  }
  Tweet tweet{value, text, keys.best_id(), author_of(value, included.users)};
  tweet.has_includes = included.is_present;
  if (const auto original = original_of(keys, included.tweets)) {
    tweet.is_retweet = true;
    if (const auto whole = TweetKeys(*original).best_text()) tweet.text = whole;
  } else if (archived && text) {
    // The archive keeps no other trace of a retweet.
    tweet.is_retweet = text->get_string().value_unsafe().starts_with("RT @");
  }
  visit(tweet);
}

}  // namespace

bool Tweet::find(std::string_view path, Json& found) const {
  if (text && (path == "text" || path == "full_text")) {
    found = *text;
    return true;
  }
  if (find_path(object, path, found)) return true;
  if (path == "created_at") return find_path(object, "createdAt", found);
  return author && path.starts_with(author_prefix) &&
         find_path(*author, path.substr(author_prefix.size()), found);
}

void each_tweet(Json record, const TweetQuery& query, const Visitor<Tweet>& visit) {
  visit_tweets(record, query, {}, false, visit);
}

bool names_tweet_text(std::string_view path) {
  const std::string_view key = path.substr(path.rfind('.') + 1);
  return key == "text" || key == "full_text";
}

void unescape_tweet_text(std::string_view text, std::string& into) {
  // The last row leaves any other ampersand as it is.
  static constexpr auto escapes = std::to_array<std::pair<std::string_view, char>>(
      {{"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&", '&'}});
  into.clear();
  for (std::size_t at = 0; (at = text.find('&')) != std::string_view::npos;) {
    const auto* escape = std::ranges::find_if(
        escapes, [&](const auto& row) { return text.substr(at).starts_with(row.first); });
    into.append(text.substr(0, at)).push_back(escape->second);
    text.remove_prefix(at + escape->first.size());
  }
  into.append(text);
}

std::optional<std::string> tweet_time_as_iso(std::string_view time, TimeReader& reader) {
  // Both of Twitter's forms have the time of day in the same columns, and no zone by name.
  const bool has_layout = time.size() >= 20 && time[13] == ':' && time[16] == ':' &&
                          (time[4] == '-' || (time[3] == ' ' && time.size() == 30)) &&
                          (time.back() == 'Z' || TimeCursor::is_digit(time.back()));
  const auto written = has_layout ? reader.parse(time).time : std::nullopt;
  if (!written || !written->offset || !written->has_year) return std::nullopt;
  return reader.zone().to_iso(written->wall - *written->offset);
}

}  // namespace tfidf
