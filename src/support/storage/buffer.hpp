#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include "support/storage/pages.hpp"

namespace tfidf {

/// The number of bytes past the end of a `Buffer` that may be read or written, so that vector code
/// needs no tail loop. Text is called *padded* when this many bytes after it can be read. Those
/// bytes may hold anything.
inline constexpr std::size_t padding = 64;

/// A padded, growable array of plain values, stored in `Pages`. New elements are not initialised,
/// and growing may move the array. Use it for large or reused arrays, because creating one takes a
/// system call.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  explicit Buffer(std::size_t zeros) { resize(zeros); }
  Buffer(Buffer&& other) noexcept { *this = std::move(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    pages_ = std::move(other.pages_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }

  T* data() { return reinterpret_cast<T*>(pages_.data()); }
  const T* data() const { return reinterpret_cast<const T*>(pages_.data()); }
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return size_ * sizeof(T); }
  bool empty() const { return size_ == 0; }
  T* begin() { return data(); }
  T* end() { return data() + size_; }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }
  T& operator[](std::size_t index) { return data()[index]; }
  const T& operator[](std::size_t index) const { return data()[index]; }
  T& back() { return data()[size_ - 1]; }
  std::string_view view() const { return {pages_.data(), bytes()}; }

  void clear() { size_ = 0; }
  void reserve(std::size_t size) {
    if (size >= capacity_) [[unlikely]] {
      grow(size);
    }
  }
  void resize(std::size_t size) {
    reserve(size);
    size_ = size;
  }

  /// Makes room for `count` more elements, and returns a pointer to it. After writing there, call
  /// `set_end` with the end of what was written.
  T* room(std::size_t count) {
    reserve(size_ + count);
    return end();
  }
  void set_end(const T* end) { size_ = static_cast<std::size_t>(end - data()); }

  void push_back(T value) {
    *room(1) = value;
    ++size_;
  }
  void append(std::span<const T> values) {
    if (values.empty()) return;
    std::memcpy(room(values.size()), values.data(), values.size_bytes());
    size_ += values.size();
  }

 private:
  [[gnu::noinline]] void grow(std::size_t size) {
    constexpr std::size_t least_bytes = std::size_t{64} << 10;
    pages_.grow(std::max(2 * size * sizeof(T), least_bytes) + padding);
    capacity_ = (pages_.size() - padding) / sizeof(T);
  }

  Pages pages_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace tfidf
