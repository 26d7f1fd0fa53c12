// One interface over the four decompression libraries.
#pragma once

#include <memory>
#include <span>
#include <string_view>

namespace tfidf {

enum class Compression { none, gzip, zstd, xz, bzip2 };

/// Decompresses a stream and verifies its checksums. A stream may hold several members, as when
/// compressed files are concatenated.
class Codec {
 public:
  enum class Status { more, member_end, damaged };

  Codec() = default;
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  virtual ~Codec() = default;

  /// Call it before each member.
  virtual void start() = 0;

  /// Advances `input` past the bytes that it consumed, and `output` past those that it wrote.
  virtual Status decode(std::string_view& input, std::span<char>& output) = 0;

  virtual std::string_view name() const = 0;
};

std::unique_ptr<Codec> make_codec(Compression compression);

}  // namespace tfidf
