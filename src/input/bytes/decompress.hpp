#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "input/bytes/source.hpp"
#include "support/storage/codecs.hpp"

namespace tfidf {

/// The memory and threads that one file's decompression may use. One decoder's window comes on top
/// of this memory.
struct DecodingShare {
  std::size_t bytes = 0;        ///< if 0, the calling thread decompresses
  unsigned threads = 1;         ///< for a file with independent blocks
  std::size_t other_bytes = 0;  ///< also set aside, for the file's buffers and window
  bool is_alone = true;         ///< whether no other file may be decompressed at the same time
};

/// Whether several threads could decode the file that begins with `start`.
bool has_independent_blocks(Compression compression, std::string_view start);

/// The memory of a decoder, for data that was compressed at the default level.
std::size_t usual_window_bytes(Compression compression);

SourcePtr decompressing_source(SourcePtr source, Compression compression, std::string name,
                               const DecodingShare& share = {});

}  // namespace tfidf
