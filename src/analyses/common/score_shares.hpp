#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "output/listings/listing.hpp"

namespace tfidf {

/// What one term adds to a score.
struct ScoreShare {
  std::string_view term;
  double share;
};

/// Appends the column of --explain. A shown field of the same name gives way to it.
void add_why_column(std::vector<ListingColumn>& columns);

/// A value of that column, as in `lost 0.44, bag 0.21`: the five largest shares, with ties
/// in byte order. It reorders `shares`.
std::string largest_shares(std::span<ScoreShare> shares);

}  // namespace tfidf
