// The json format: JSON Lines, an array of records, or a sequence of JSON values.
#pragma once

#include <memory>

#include "input/records/syntax.hpp"

namespace tfidf {

std::unique_ptr<Syntax> json_syntax(const ReadPlan& plan);

/// Reads the same JSON, but takes the tweets in each record as its documents.
std::unique_ptr<Syntax> twitter_syntax(const ReadPlan& plan);

/// Throws `UsageError` if the fields lead through different arrays.
void check_json_paths(const ReadPlan& plan);

}  // namespace tfidf
