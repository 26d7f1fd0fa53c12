#pragma once

#include <memory>

#include "text/term_filter.hpp"

namespace tfidf {

/// Makes a filter that drops the terms with fewer than `characters` code points.
std::unique_ptr<TermFilter> make_length_filter(unsigned characters);

}  // namespace tfidf
