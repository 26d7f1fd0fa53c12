// Arrays that may outgrow their memory. One thread writes them, and after `flush` any number may
// read, each with its own `scratch`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "support/prefetch.hpp"
#include "support/storage/bytes.hpp"
#include "support/storage/spill_buffer.hpp"

namespace tfidf {

/// A `SpillBuffer` that joins consecutive writes, to save system calls.
class SpillBytes {
 public:
  SpillBytes(std::size_t memory, TempSpace& temp)
      : bytes_(memory, temp), in_memory_(bytes_.read(0, memory, pending_)) {}

  void write(std::uint64_t offset, std::string_view bytes) {
    if (offset != pending_offset_ + pending_.size() || pending_.size() >= most_pending) flush();
    if (pending_.empty()) pending_offset_ = offset;
    if (bytes.size() >= most_pending) {
      flush();
      bytes_.write(offset, bytes);
    } else {
      pending_.append(bytes);
    }
  }

  void flush() {
    bytes_.write(pending_offset_, pending_.view());
    pending_.clear();
  }

  std::string_view read(std::uint64_t offset, std::size_t size, Buffer<char>& scratch) const {
    if (offset + size <= in_memory_.size()) return {in_memory_.data() + offset, size};
    return bytes_.read(offset, size, scratch);
  }

  void prefetch(std::uint64_t offset) const {
    if (offset < in_memory_.size()) fetch_ahead(in_memory_.data() + offset);
  }

 private:
  static constexpr std::size_t most_pending = std::size_t{32} << 10;

  SpillBuffer bytes_;
  Buffer<char> pending_;
  std::uint64_t pending_offset_ = 0;
  std::string_view in_memory_;  ///< the part of `bytes_` that is read without a call
};

/// Plain values by index. Only those that were set may be read.
template <class T>
class SpillTable : public SpillBytes {
 public:
  using SpillBytes::SpillBytes;

  void set(std::uint64_t index, const T& value) {
    write(index * sizeof(T), bytes_of(std::span(&value, 1)));
  }

  void set_range(std::uint64_t first, std::span<const T> values) {
    write(first * sizeof(T), bytes_of(values));
  }

  T get(std::uint64_t index, Buffer<char>& scratch) const {
    return range(index, 1, scratch).template fixed<T>();
  }

  void prefetch_value(std::uint64_t index) const { prefetch(index * sizeof(T)); }

  Unpacker range(std::uint64_t first, std::size_t count, Buffer<char>& scratch) const {
    return Unpacker(read(first * sizeof(T), count * sizeof(T), scratch));
  }
};

/// Texts, each known by its offset. One that is added later has a larger offset.
class SpillTexts : public SpillBytes {
 public:
  using SpillBytes::SpillBytes;

  std::uint64_t add(std::string_view text) {
    const std::uint64_t offset = end_;
    const auto size = static_cast<std::uint32_t>(text.size());
    write(offset, bytes_of(std::span(&size, 1)));
    write(offset + sizeof size, text);
    end_ += sizeof size + size;
    longest_ = std::max(longest_, text.size());
    return offset;
  }

  std::string_view get(std::uint64_t offset, Buffer<char>& scratch) const {
    const auto size = Unpacker(read(offset, sizeof(std::uint32_t), scratch)).fixed<std::uint32_t>();
    return read(offset + sizeof size, size, scratch);
  }

  std::size_t longest() const { return longest_; }

 private:
  std::uint64_t end_ = 0;
  std::size_t longest_ = 0;
};

}  // namespace tfidf
