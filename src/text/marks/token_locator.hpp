#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/marks/text_span.hpp"

namespace tfidf {

/// Finds where each token is written in `text`. `tokens` are all that a tokenizer made of the text,
/// in order and before any filter. A token that is not written there as a whole word, such as the
/// mask `<ip>`, gets no place. With `has_base_forms`, Japanese words may be inflected in the text.
std::vector<std::optional<TextSpan>> locate_tokens(std::string_view text,
                                                   std::span<const std::string> tokens,
                                                   bool has_base_forms);

}  // namespace tfidf
