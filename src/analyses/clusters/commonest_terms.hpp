#pragma once

#include <cstddef>

#include "counts/batch/dictionary.hpp"
#include "counts/entry.hpp"

namespace tfidf {

/// The `most` terms that are in most documents, numbered in byte order. Ties go to the earlier
/// term. `most` must be at least 1.
Dictionary commonest_terms(const TermWalk& terms, std::size_t most);

}  // namespace tfidf
