#pragma once

#include <memory>
#include <string_view>

#include "text/word_rule.hpp"

namespace tfidf {

/// Makes a rule that takes elided articles and pronouns off words, as in `l'école`. Returns null
/// unless `language` is a name of French, Italian or Catalan.
std::unique_ptr<WordRule> make_elision_rule(std::string_view language);

}  // namespace tfidf
