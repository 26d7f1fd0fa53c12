// One interface over the four decompression libraries.
#pragma once

#include <memory>
#include <span>
#include <string_view>

namespace tfidf {

enum class Compression { none, gzip, zstd, xz, bzip2 };

/// Decodes one member of a compressed stream after another, and verifies their checksums.
class Codec {
 public:
  enum class Status { more, member_end, damaged };

  Codec() = default;
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  virtual ~Codec() = default;

  /// Call it before each member.
  virtual void start() = 0;

  /// Removes what it read from the front of `input`, and what it filled from that of `output`.
  virtual Status decode(std::string_view& input, std::span<char>& output) = 0;

  virtual std::string_view name() const = 0;
};

std::unique_ptr<Codec> make_codec(Compression compression);

}  // namespace tfidf
