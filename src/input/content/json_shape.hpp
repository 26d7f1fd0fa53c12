// What the start of a file shows of its JSON. The start may end in the middle of a record, which no
// parser accepts, so these functions follow only strings and brackets.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "input/content/text_start.hpp"

namespace tfidf {

/// Whether it is JSON Lines, or JSON whose first object spans lines or lies in an array.
bool looks_like_json(const TextStart& start);

/// Whether a first line may begin a JSON value that later lines finish.
bool json_goes_on(std::string_view line);

/// Whether JSON has members that only Twitter's API writes.
bool looks_like_tweets(const TextStart& start);

/// Whether it starts as the scripts of Twitter's account archive do.
bool is_tweet_script(std::string_view text);

/// The paths of the fields that may be the text. There are none if a usual text field is present.
std::vector<std::string> json_prose_fields(const TextStart& start);

}  // namespace tfidf
