// A frame is a 32-bit size, a 64-bit checksum, and then contents of that size. The checksum is
// seeded with the frame's offset in its file, so a frame at the wrong offset also fails the check.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "support/storage/buffer.hpp"

namespace tfidf {

inline constexpr std::size_t frame_overhead = 12;

/// Reads a range of a file. The result points either to memory that already holds those bytes, or
/// into `scratch`. Thread-safe.
using ReadBytes =
    std::function<std::string_view(std::uint64_t offset, std::size_t size, Buffer<char>& scratch)>;
using WriteBytes = std::function<void(std::string_view)>;

/// Gathers frames into large writes.
class FrameWriter {
 public:
  /// `offset` is the position in the file at which the first frame will be written.
  FrameWriter(WriteBytes write, std::uint64_t offset) : write_(std::move(write)), offset_(offset) {}

  void add(std::string_view contents);
  void flush();

  /// The file offset of the next frame.
  std::uint64_t offset() const { return offset_; }

 private:
  WriteBytes write_;
  std::uint64_t offset_;
  Buffer<char> pending_;
};

/// Reads consecutive frames. Throws `Malformed` if one is damaged.
class FrameReader {
 public:
  FrameReader(ReadBytes read, std::uint64_t begin, std::uint64_t end, std::size_t read_ahead);

  bool done() const { return offset_ >= end_; }
  std::uint64_t offset() const { return offset_; }
  void seek(std::uint64_t offset) { offset_ = offset; }

  /// The size that the next frame claims to have.
  std::size_t next_size();

  /// Returns the next frame's contents, which are valid until the next call. A frame of more than
  /// `largest` bytes counts as damaged.
  std::string_view next(std::size_t largest);

  /// Returns the `size` bytes at `offset`, which must be the end of a frame, without verifying the
  /// checksum. `next` then reads the following frame.
  std::string_view rest_of_frame(std::uint64_t offset, std::size_t size);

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
