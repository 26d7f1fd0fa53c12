#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "support/budget.hpp"
#include "support/storage/buffer.hpp"
#include "support/storage/file.hpp"

namespace tfidf {

/// The directory for data that does not fit in memory, and a count of the bytes written there.
struct TempSpace {
  std::string directory;
  std::atomic<std::uint64_t> bytes_written = 0;
};

/// A byte array of any length. It starts in memory, and goes on in an unlinked temporary file,
/// which is created only if it is needed. Threads may write and read different ranges at once.
/// `SpillArray` and `SpillList` keep values and strings in one.
class SpillBuffer {
 public:
  SpillBuffer(Budget memory, TempSpace& temp);
  ~SpillBuffer();

  /// Sets the next `bytes` aside, and returns their offset.
  std::uint64_t reserve(std::uint64_t bytes) { return size_.fetch_add(bytes); }
  void write(std::uint64_t offset, std::string_view bytes);
  std::uint64_t append(std::string_view bytes);

  /// Reads bytes that were written earlier. The result is padded. It points into this buffer if the
  /// whole range is in memory, and otherwise into `scratch`.
  std::string_view read(std::uint64_t offset, std::size_t bytes, Buffer<char>& scratch) const {
    return offset + bytes <= memory_bytes_ ? std::string_view(head_.data() + offset, bytes)
                                           : read_into(offset, bytes, scratch);
  }

  /// The part that is in memory, whether or not it has been written.
  std::string_view in_memory() const { return {head_.data(), memory_bytes_}; }

  std::uint64_t size() const { return size_; }
  std::size_t memory() const { return std::min<std::uint64_t>(size_, memory_bytes_); }

 private:
  std::string_view read_into(std::uint64_t offset, std::size_t bytes, Buffer<char>& scratch) const;
  /// How much of a range lies in memory.
  std::size_t head_size(std::uint64_t offset, std::size_t bytes) const;

  std::size_t memory_bytes_;
  TempSpace& temp_;
  Pages head_;
  std::mutex file_creation_;
  std::optional<File> tail_;
  std::atomic<std::uint64_t> size_ = 0;
};

}  // namespace tfidf
