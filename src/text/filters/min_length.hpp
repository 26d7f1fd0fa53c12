#pragma once

#include <memory>

#include "text/word_rule.hpp"

namespace tfidf {

/// Makes a rule that drops the terms with fewer than `characters` code points.
std::unique_ptr<WordRule> make_length_rule(unsigned characters);

}  // namespace tfidf
