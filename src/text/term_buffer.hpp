#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <span>
#include <string_view>

#include "support/storage/buffer.hpp"
#include "text/analyzer.hpp"

namespace tfidf {

/// Gathers terms, so that the next step is called once for many of them.
class TermBuffer {
 public:
  static constexpr std::size_t capacity = 2048;

  /// Directs the terms to `sink`, and discards any that an exception left in the buffer.
  void start(TermSink& sink) {
    sink_ = &sink;
    size_ = 0;
  }

  /// `term` must be padded, and must stay valid until the next `flush`.
  void add(std::string_view term) {
    if (size_ == capacity) flush();
    terms_[size_++] = term;
  }

  /// Returns `size` padded bytes in which to build terms. They stay valid until the next call.
  char* scratch(std::size_t size) {
    if (scratch_.size() + size > scratch_bytes) {
      flush();
      if (scratch_.size() > scratch_bytes) scratch_ = {};
      scratch_.clear();
    }
    // Growing the buffer may move it. Reserving the full size now means that it grows again only
    // when no waiting term points into it.
    scratch_.reserve(scratch_bytes);
    char* bytes = scratch_.room(size);
    scratch_.set_end(bytes + size);
    return bytes;
  }

  void add_copy(std::string_view term) {
    char* copy = scratch(term.size());
    std::memcpy(copy, term.data(), term.size());
    add({copy, term.size()});
  }

  void flush() {
    if (size_ != 0) sink_->add({terms_.data(), size_});
    size_ = 0;
  }

 private:
  static constexpr std::size_t scratch_bytes = std::size_t{32} << 10;

  TermSink* sink_ = nullptr;
  std::size_t size_ = 0;
  std::array<std::string_view, capacity> terms_;
  Buffer<char> scratch_;
};

}  // namespace tfidf
