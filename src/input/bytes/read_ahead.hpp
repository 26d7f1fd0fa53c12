#pragma once

#include <cstddef>

#include "input/bytes/source.hpp"

namespace tfidf {

/// Runs `source` on a thread of its own, up to `bytes` ahead. `source` must keep its deadlines.
SourcePtr read_ahead_source(SourcePtr source, std::size_t bytes);

}  // namespace tfidf
