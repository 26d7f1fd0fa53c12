#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "options/term_settings.hpp"

namespace tfidf {

/// Returns a note that names `-t tweets` if the tokenizer cuts links into terms, and many documents
/// have a link. It asks for the document frequency of at most two terms.
std::optional<std::string_view> link_fragment_note(
    const TermSettings& settings, std::uint64_t documents,
    const std::function<std::uint64_t(std::string_view term)>& df_of);

}  // namespace tfidf
