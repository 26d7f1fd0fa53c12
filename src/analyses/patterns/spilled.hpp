// Two containers that keep their start in memory, and the rest in a temporary file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "support/storage/bytes.hpp"
#include "support/storage/spill_buffer.hpp"
#include "support/walk.hpp"

namespace tfidf {

/// A list of byte strings. Call `flush` between adding and reading.
class SpilledList {
 public:
  SpilledList(std::size_t memory, TempSpace& temp) : bytes_(memory, temp) {}

  /// Returns the item's position, which is larger than that of any earlier item.
  std::uint64_t add(std::string_view item);
  void flush();

  std::string_view at(std::uint64_t position, Buffer<char>& scratch) const;
  void walk(const Visitor<std::string_view>& visit) const;

 private:
  SpillBuffer bytes_;
  Buffer<char> pending_;
};

/// An array of numbers. Only an element that was set may be read.
class SpilledNumbers {
 public:
  SpilledNumbers(std::size_t memory, TempSpace& temp) : bytes_(memory, temp) {}

  void set(std::uint64_t index, std::uint64_t value) {
    bytes_.write(index * sizeof value, bytes_of(std::span(&value, 1)));
  }

  std::uint64_t get(std::uint64_t index) {
    constexpr std::size_t size = sizeof(std::uint64_t);
    return Unpacker(bytes_.read(index * size, size, scratch_)).fixed<std::uint64_t>();
  }

 private:
  SpillBuffer bytes_;
  Buffer<char> scratch_;
};

}  // namespace tfidf
