#pragma once

#include <string_view>

#include "support/storage/buffer.hpp"

namespace tfidf {

/// Rewrites a record so that simdjson accepts it and keeps the spelling of its numbers. NaN,
/// Infinity and every number except a short integer become strings. A lone surrogate becomes
/// `ParserOutput::invalid_marker`. Other errors are left in. Returns whether it wrote a marker.
bool repair_json(std::string_view record, Buffer<char>& into);

}  // namespace tfidf
