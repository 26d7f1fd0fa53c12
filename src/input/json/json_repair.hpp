#pragma once

#include <string_view>

#include "support/storage/buffer.hpp"

namespace tfidf {

/// Rewrites a record so that simdjson takes what we accept and it does not, and loses no digits.
/// A lone surrogate becomes `Emitter::mark`. NaN, Infinity and every number but a short integer
/// become strings. What is broken stays broken. Returns whether it wrote a mark.
bool repair_json(std::string_view record, Buffer<char>& into);

}  // namespace tfidf
