#pragma once

#include <cstddef>
#include <string>

#include "input/bytes/source.hpp"
#include "support/size.hpp"

namespace tfidf {

/// The memory of one block in flight: its decoder, its bits and its text.
inline constexpr std::size_t bzip2_bytes_per_block = 7 * mebibyte;

/// Decompresses bzip2 of one stream or many, with up to `blocks` blocks on threads of their own.
/// `source` must start with a stream's header and the mark that follows it.
SourcePtr bzip2_blocks_source(SourcePtr source, std::string name, std::size_t blocks);

}  // namespace tfidf
