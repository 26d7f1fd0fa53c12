#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "input/bytes/source.hpp"

namespace tfidf {

inline constexpr std::string_view utf8_name = "UTF-8";
inline constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

/// The encoding that a byte-order mark names, else UTF-8; nothing if more bytes could change that.
std::optional<std::string_view> sniff_encoding(std::string_view start, bool at_end);

/// Whether the name is one of UTF-8's. Throws `UsageError` if ICU does not know it.
bool names_utf8(const std::string& encoding);

/// Converts to UTF-8. What is invalid in `encoding` becomes a byte that is invalid in UTF-8, so
/// that it is found, placed and reported like any other.
SourcePtr transcoding_source(SourcePtr source, const std::string& encoding);

}  // namespace tfidf
