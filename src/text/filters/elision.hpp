#pragma once

#include <memory>
#include <string_view>

#include "text/term_filter.hpp"

namespace tfidf {

/// Makes a filter that takes elided articles and pronouns off words, as in `l'école`. Returns null
/// unless `language` is a name of French, Italian or Catalan.
std::unique_ptr<TermFilter> make_elision_filter(std::string_view language);

}  // namespace tfidf
