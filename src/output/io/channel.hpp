#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "support/budget.hpp"
#include "support/storage/spill_buffer.hpp"

namespace tfidf {

class OutputFile;

/// The CRC-32 that ZIP uses.
std::uint32_t crc_of(std::string_view bytes);

/// The CRC-32 of two runs of bytes, one after the other.
std::uint32_t join_crcs(std::uint32_t first, std::uint32_t second, std::uint64_t second_size);

/// A stream of bytes that several threads produce in parts. It goes straight to a file, unless it
/// is *parked*: kept in memory and a temporary file until the header that must precede it is known.
/// `stage` checksums a part and parks it, on any thread. `append` then adds the parts to the stream
/// in order.
class Channel {
 public:
  enum class Checksum { none, crc32 };

  struct Part {
    std::string_view bytes;
    std::uint64_t offset = 0;  ///< where it is parked
    std::uint32_t crc = 0;
  };

  explicit Channel(OutputFile& file, Checksum checksum = Checksum::none);
  Channel(Budget memory, TempSpace& temp, Checksum checksum = Checksum::none);

  /// Thread-safe. `bytes` must last until the part is appended.
  Part stage(std::string_view bytes);
  void append(const Part& part);

  bool is_parked() const { return file_ == nullptr; }

  /// Passes all parked bytes to `take`, in order. A part is cut only at multiples of 8 bytes, so no
  /// binary number is split.
  void replay(const std::function<void(std::string_view)>& take) const;

  std::uint64_t size() const { return size_; }
  std::uint32_t crc() const { return crc_; }

 private:
  struct Extent {
    std::uint64_t offset;
    std::uint64_t size;
  };

  OutputFile* file_ = nullptr;
  Checksum checksum_;
  std::optional<SpillBuffer> parked_;
  std::optional<SpillBuffer> extents_;
  std::uint64_t size_ = 0;
  std::uint32_t crc_ = 0;
};

}  // namespace tfidf
