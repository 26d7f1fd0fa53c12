// What decides a document's terms, apart from the options. A model records it.
#pragma once

#include <cstdint>
#include <string>

#include "options/term_settings.hpp"

namespace tfidf {

/// Whether the text goes through `words`, or through `tweets` or `logs`, which build on it.
bool uses_word_rules(const TermSettings& settings);

/// Increase this, for the settings concerned and no others, whenever a release gives different
/// terms for the same text.
std::uint64_t tokenizer_revision(const TermSettings& settings);

/// Names the versions of PCRE2 and Snowball, such as " pcre2=10.47", if the terms depend on them.
/// PCRE2 10.42 and Snowball 2.2 are left out, because models that name none were made with those.
std::string library_versions(const TermSettings& settings);

}  // namespace tfidf
