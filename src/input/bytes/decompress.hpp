#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "input/bytes/codecs.hpp"
#include "input/bytes/source.hpp"

namespace tfidf {

/// What the first bytes of a file announce; nothing if that depends on those that follow.
std::optional<Compression> sniff_compression(std::string_view start);

SourcePtr decompressing_source(SourcePtr source, Compression compression, std::string name);

}  // namespace tfidf
