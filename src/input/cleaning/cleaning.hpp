// --unescape and --strip-html, which rewrite a document's text before anything else sees it.
#pragma once

#include <string_view>

#include "support/storage/buffer.hpp"

namespace tfidf {

// Each takes padded UTF-8. It returns the text itself if nothing needs to change, and otherwise the
// new contents of `into`.

/// Turns the two characters \n, \t or \r into the white space that they stand for.
std::string_view unescape_white_space(std::string_view text, Buffer<char>& into);

/// Removes tags, comments, scripts and styles, and decodes entities.
std::string_view strip_html(std::string_view text, Buffer<char>& into);

}  // namespace tfidf
