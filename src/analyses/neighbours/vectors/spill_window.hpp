#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "support/prefetch.hpp"
#include "support/storage/bytes.hpp"
#include "support/storage/spill_buffer.hpp"

namespace tfidf::neighbours {

/// Reads a `SpillBuffer` that no longer grows, a window at a time, so that small reads which follow
/// each other take no system call.
class SpillWindow {
 public:
  SpillWindow(const SpillBuffer& buffer, std::size_t window_bytes)
      : buffer_(&buffer), window_bytes_(window_bytes) {}

  /// The result is valid until the next call.
  std::string_view read(std::uint64_t offset, std::size_t bytes) {
    if (offset < begin_ || offset + bytes > begin_ + window_.size()) {
      begin_ = offset;
      const auto ahead = std::min<std::uint64_t>(window_bytes_, buffer_->size() - offset);
      window_ = buffer_->read(offset, std::max<std::size_t>(bytes, ahead), scratch_);
    }
    return window_.substr(offset - begin_, bytes);
  }

  /// Brings two cache lines near, if they lie in the current window.
  void prefetch(std::uint64_t offset) const {
    if (offset < begin_ || offset + 64 >= begin_ + window_.size()) return;
    fetch_ahead(&window_[offset - begin_]);
    fetch_ahead(&window_[offset - begin_ + 64]);
  }

  template <class T>
  T read_fixed(std::uint64_t offset) {
    return Unpacker(read(offset, sizeof(T))).fixed<T>();
  }

 private:
  const SpillBuffer* buffer_;
  std::size_t window_bytes_;
  Buffer<char> scratch_;
  std::uint64_t begin_ = 0;
  std::string_view window_;
};

}  // namespace tfidf::neighbours
