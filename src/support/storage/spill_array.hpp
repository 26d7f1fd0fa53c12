// Plain values in a `SpillBuffer`. Each access to its file is a system call, so consecutive values
// are written and read many at a time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "support/prefetch.hpp"
#include "support/storage/bytes.hpp"
#include "support/storage/spill_buffer.hpp"

namespace tfidf {

/// What an `ArrayWriter` or an `ArrayReader` holds, in bytes.
inline constexpr std::size_t array_window_bytes = std::size_t{32} << 10;

/// Writes values one after another, from a byte offset on. They can be read after `flush`.
template <class T>
class ArrayWriter {
 public:
  ArrayWriter(SpillBuffer& buffer, std::uint64_t offset) : buffer_(buffer), offset_(offset) {}

  void add(const T& value) { add({&value, 1}); }
  void add(std::span<const T> values) {
    if (pending_.bytes() + values.size_bytes() > array_window_bytes) flush();
    if (values.size_bytes() > array_window_bytes) return write(values);
    pending_.append(values);
  }

  void seek(std::uint64_t offset) {
    if (offset == offset_ + pending_.bytes()) return;
    flush();
    offset_ = offset;
  }

  void flush() {
    write(pending_);
    pending_.clear();
  }

 private:
  void write(std::span<const T> values) {
    buffer_.write(offset_, bytes_of(values));
    offset_ += values.size_bytes();
  }

  SpillBuffer& buffer_;
  std::uint64_t offset_;
  Buffer<T> pending_;
};

/// Reads `count` values one after another, from a byte offset on.
template <class T>
class ArrayReader {
 public:
  ArrayReader(const SpillBuffer& buffer, std::uint64_t offset, std::uint64_t count,
              std::size_t window_bytes = array_window_bytes)
      : buffer_(&buffer), window_size_(std::max<std::size_t>(window_bytes / sizeof(T), 1)) {
    seek(offset, count);
  }

  void seek(std::uint64_t offset, std::uint64_t count) {
    offset_ = offset;
    unread_ = count;
    window_ = Unpacker();
  }

  bool done() const { return window_.done() && unread_ == 0; }

  T next() {
    if (window_.done()) {
      const std::size_t count = std::min<std::uint64_t>(window_size_, unread_);
      window_ = Unpacker(buffer_->read(offset_, count * sizeof(T), scratch_));
      offset_ += count * sizeof(T);
      unread_ -= count;
    }
    return window_.fixed<T>();
  }

 private:
  const SpillBuffer* buffer_;
  std::size_t window_size_;
  std::uint64_t offset_ = 0;
  std::uint64_t unread_ = 0;
  Buffer<char> scratch_;
  Unpacker window_;
};

/// An array of any length. One thread sets its values. After `flush`, any number of threads may
/// read those that were set, each with its own `scratch`, in which the result may lie.
template <class T>
class SpillArray {
 public:
  SpillArray(Budget memory, TempSpace& temp) : bytes_(memory, temp), writer_(bytes_, 0) {}

  /// One more than the highest index that was set.
  std::uint64_t size() const { return size_; }
  std::size_t memory() const { return std::min(size_ * sizeof(T), bytes_.in_memory().size()); }

  void set(std::uint64_t index, const T& value) { set(index, {&value, 1}); }
  void set(std::uint64_t first, std::span<const T> values) {
    writer_.seek(first * sizeof(T));
    writer_.add(values);
    size_ = std::max(size_, first + values.size());
  }
  void push_back(const T& value) { set(size_, value); }
  void flush() { writer_.flush(); }

  std::span<const T> get(std::uint64_t first, std::size_t count, Buffer<char>& scratch) const {
    const std::string_view bytes = bytes_.read(first * sizeof(T), count * sizeof(T), scratch);
    return {reinterpret_cast<const T*>(bytes.data()), count};
  }
  T get(std::uint64_t index, Buffer<char>& scratch) const { return get(index, 1, scratch)[0]; }

  ArrayReader<T> reader(std::uint64_t first, std::uint64_t end) const {
    return {bytes_, first * sizeof(T), end - first};
  }

  void prefetch(std::uint64_t index) const {
    const std::string_view held = bytes_.in_memory();
    if (index < held.size() / sizeof(T)) fetch_ahead(&held[index * sizeof(T)]);
  }

 private:
  SpillBuffer bytes_;
  ArrayWriter<T> writer_;
  std::uint64_t size_ = 0;
};

}  // namespace tfidf
