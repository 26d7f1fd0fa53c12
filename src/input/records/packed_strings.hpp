// Documents that arrive whole need no syntax, so a batch holds them as length-prefixed strings.
#pragma once

#include <cstdint>
#include <string_view>

#include "input/records/cutter.hpp"
#include "support/storage/bytes.hpp"

namespace tfidf {

using PackedSize = std::uint32_t;

inline void pack_string(Buffer<char>& into, std::string_view text) {
  put_fixed(into, static_cast<PackedSize>(text.size()));
  into.append(text);
}

inline std::string_view unpack_string(std::string_view& bytes) {
  const std::string_view text =
      bytes.substr(sizeof(PackedSize), Unpacker(bytes).fixed<PackedSize>());
  bytes.remove_prefix(sizeof(PackedSize) + text.size());
  return text;
}

/// The first document of a batch always fits.
inline bool has_room(const BatchContents& contents, std::size_t size, const ReadLimits& limits) {
  return contents.bytes.empty() || contents.bytes.size() + size <= limits.batch_bytes;
}

}  // namespace tfidf
