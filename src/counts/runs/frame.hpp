// A frame is a 32-bit size, a 64-bit checksum and that many bytes. The checksum is seeded with the
// frame's offset in its file, so a frame that has moved is damaged too.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "support/storage/buffer.hpp"

namespace tfidf {

inline constexpr std::size_t frame_overhead = 12;

/// Gives bytes of a file, in place or in the scratch buffer. Thread-safe.
using ReadBytes =
    std::function<std::string_view(std::uint64_t offset, std::size_t size, Buffer<char>& scratch)>;
using WriteBytes = std::function<void(std::string_view)>;

/// Gathers frames into large writes.
class FrameWriter {
 public:
  /// `offset` is where in its file the first frame will lie.
  FrameWriter(WriteBytes write, std::uint64_t offset) : write_(std::move(write)), offset_(offset) {}

  void add(std::string_view contents);
  void flush();

  /// Where the next frame will lie.
  std::uint64_t offset() const { return offset_; }

 private:
  WriteBytes write_;
  std::uint64_t offset_;
  Buffer<char> pending_;
};

/// Reads frames that follow each other. Throws `Malformed`.
class FrameReader {
 public:
  FrameReader(ReadBytes read, std::uint64_t begin, std::uint64_t end, std::size_t read_ahead);

  bool done() const { return offset_ >= end_; }
  std::uint64_t offset() const { return offset_; }
  void seek(std::uint64_t offset) { offset_ = offset; }

  /// The size that the next frame claims to have.
  std::size_t next_size();

  /// The next frame's contents, valid until the next call. A frame over `largest` is damaged.
  std::string_view next(std::size_t largest);

 private:
  std::string_view peek(std::size_t size);

  ReadBytes read_;
  std::uint64_t offset_;
  std::uint64_t end_;
  std::size_t read_ahead_;
  Buffer<char> scratch_;
  std::string_view window_;
  std::uint64_t window_offset_ = 0;
};

}  // namespace tfidf
