#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "input/bytes/codecs.hpp"
#include "input/bytes/source.hpp"

namespace tfidf {

/// Recognises a compression format by a file's first bytes. Returns nothing if it needs more.
std::optional<Compression> sniff_compression(std::string_view start);

SourcePtr decompressing_source(SourcePtr source, Compression compression, std::string name);

}  // namespace tfidf
