#include "input/twitter/twitter.hpp"

#include <algorithm>
#include <string_view>

namespace tfidf {
namespace {

bool is_tweet_field(std::string_view name) {
  return name == "statuses[].text" || name == "data[].text" || name == "data.text" ||
         name == "tweet.full_text";
}

}  // namespace

void explain_missing_tweet_field(const ReadPlan& plan, const Field& field,
                                 std::span<const std::string> found, std::string& message) {
  if (plan.options.format == Format::twitter || plan.options.skip_retweets) {
    if (field.name) return;
    // Tweets have their text under fewer names than other records do.
    const Field text{.name = "text", .alternatives = {"full_text", "text"}};
    message = "no record is a tweet: " + missing_field_message(text, "string", found);
  } else if (std::any_of(found.begin(), found.end(), is_tweet_field)) {
    message += ", or read the tweets with --format twitter";
  }
}

}  // namespace tfidf
