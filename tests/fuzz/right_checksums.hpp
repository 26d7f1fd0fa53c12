#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "counts/runs/frame.hpp"
#include "support/storage/bytes.hpp"

namespace tfidf::testing {

/// Mends the checksum of each frame of a model or a baseline, so that a fuzzer's changes reach the
/// code behind that check.
inline std::string with_right_checksums(std::string_view bytes) {
  constexpr std::size_t preamble_size = 12;
  std::string sealed(bytes.substr(0, preamble_size));
  FrameWriter frames([&](std::string_view part) { sealed += part; }, sealed.size());
  for (Unpacker in(bytes.substr(sealed.size())); in.rest().size() >= frame_overhead;) {
    const std::size_t size = in.fixed<std::uint32_t>();
    in.fixed<std::uint64_t>();
    frames.add(in.take(std::min(size, in.rest().size())));
  }
  frames.flush();
  return sealed;
}

}  // namespace tfidf::testing
