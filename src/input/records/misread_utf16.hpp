// UTF-16 without a byte-order mark is still valid text when it is read as UTF-8, or in the wrong
// byte order. No decoder objects, so the start of each file is checked for the signs.
#pragma once

#include <string>
#include <string_view>

namespace tfidf {

/// A warning if `text`, which is the start of a file as decoded from `encoding`, looks like misread
/// UTF-16. Otherwise an empty string. `is_named` tells whether --encoding chose the encoding.
std::string misread_utf16_warning(std::string_view text, std::string_view encoding, bool is_named);

}  // namespace tfidf
