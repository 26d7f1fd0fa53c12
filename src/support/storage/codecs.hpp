// One interface over the four decompression libraries.
#pragma once

#include <cstddef>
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

  /// Why `decode` returned `damaged`.
  virtual std::string_view cause() const { return "data error"; }

  /// Whether the codec has threads of its own, which go on decoding between calls.
  virtual bool has_threads() const { return false; }
};

std::unique_ptr<Codec> make_codec(Compression compression);

/// Treats data whose window is over 2^`window_bits` bytes as damaged.
std::unique_ptr<Codec> make_limited_zstd_codec(int window_bits);

/// Decodes blocks on as many of the `threads` as fit in `bytes`. If none fits, it decodes on the
/// calling thread.
std::unique_ptr<Codec> make_threaded_xz_codec(unsigned threads, std::size_t bytes);

[[noreturn]] void fail_as_truncated(std::string_view file, std::string_view codec);
[[noreturn]] void fail_as_corrupt(std::string_view file, std::string_view codec);

}  // namespace tfidf
