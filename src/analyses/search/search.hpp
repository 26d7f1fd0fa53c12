// The documents that best match each query. The queries are indexed, and the documents stream past.
#pragma once

#include <cstdint>

#include "analyses/common/shown_document.hpp"
#include "analyses/search/queries.hpp"
#include "support/walk.hpp"

namespace tfidf {

struct SearchHit {
  std::uint64_t query;  ///< its number
  ShownDocument document;
  double score;
};

/// Reports the `top` best documents for each query in turn: highest score first, and ties in input
/// order.
void search(Job& job, const Queries& queries, Reading reading, std::uint64_t top,
            const Report<SearchHit>& report);

}  // namespace tfidf
