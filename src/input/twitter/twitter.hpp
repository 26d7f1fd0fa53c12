// The twitter format. Its files are JSON, so its syntax is `twitter_syntax` in json/json.hpp.
#pragma once

#include <span>
#include <string>

#include "input/read_plan.hpp"

namespace tfidf {

/// Adds to `message` that the input holds no tweets, or that it holds tweets but was read as
/// another format.
void explain_missing_tweet_field(const ReadPlan& plan, const Field& field,
                                 std::span<const std::string> found, std::string& message);

}  // namespace tfidf
