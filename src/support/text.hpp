#pragma once

#include <string>
#include <string_view>

namespace tfidf {

/// Text that a terminal shows and does not obey: control characters, direction overrides and
/// invalid bytes are spelled out, as `\n` or `\x1b`.
std::string printable(std::string_view text);

}  // namespace tfidf
