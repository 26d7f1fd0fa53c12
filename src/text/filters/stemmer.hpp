#pragma once

#include <memory>
#include <string>

#include "text/term_filter.hpp"

namespace tfidf {

/// Replaces each word by its Snowball stem. With `keep_tags`, it leaves hashtags, mentions and log
/// placeholders such as `<ip>` unchanged. Throws `UsageError` for an unknown language.
std::unique_ptr<TermFilter> make_stemmer(const std::string& language, bool keep_tags);

}  // namespace tfidf
