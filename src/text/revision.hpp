// What decides a document's terms, apart from the options. A model records it.
#pragma once

#include <cstdint>
#include <string>

#include "options/term_settings.hpp"

namespace tfidf {

/// The revision that a new model stores. When a release gives different terms for the same text,
/// give the settings concerned a number above all others, and raise `newest_known` to it.
std::uint64_t tokenizer_revision(const TermSettings& settings);

/// Whether a model that stores this revision has the terms that this program would give it. `own`
/// is the `tokenizer_revision` of the model's settings.
bool is_current_revision(std::uint64_t stored, std::uint64_t own);

/// Names the versions of PCRE2 and Snowball, such as " pcre2=10.47", if the terms depend on them.
/// PCRE2 10.42 and Snowball 2.2 are left out, because models that name none were made with those.
std::string library_versions(const TermSettings& settings);

}  // namespace tfidf
