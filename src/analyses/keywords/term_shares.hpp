#pragma once

#include "analyses/keywords/keyword_review.hpp"
#include "output/listings/heat_map.hpp"

namespace tfidf {

/// Counts the leading keywords in every window, also in those that do not list them. It takes one
/// replay. The columns get no `tick`, and the lines have the terms as they were counted.
HeatMap count_term_shares(Corpus& corpus, const GroupIndex& windows, const TermTable& terms,
                          const KeywordReview& review);

}  // namespace tfidf
