#pragma once

#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "counts/runs/run.hpp"
#include "support/storage/spill_buffer.hpp"

namespace tfidf {

/// One temporary file that holds any number of runs, and arrays with one value for each term of a
/// run.
class RunStore {
 public:
  RunStore(TempSpace& temp, std::stop_token stop) : file_(0, temp), stop_(std::move(stop)) {}

  /// Writes the terms as a new run. Nothing else may be added to the file during the call. The run
  /// must not outlive the store.
  Run write(const TermWalk& terms);

  SpillBuffer& file() { return file_; }

 private:
  SpillBuffer file_;
  std::stop_token stop_;
};

/// Writes an array to a reserved range of a file, in order and through a small buffer.
template <class T>
class ArrayWriter {
 public:
  ArrayWriter(SpillBuffer& file, std::uint64_t offset) : file_(file), offset_(offset) {}

  static constexpr std::size_t memory = std::size_t{32} << 10;

  void add(T value) {
    pending_.push_back(value);
    if (pending_.bytes() >= memory) flush();
  }
  void flush() {
    file_.write(offset_, pending_.view());
    offset_ += pending_.bytes();
    pending_.clear();
  }

 private:
  SpillBuffer& file_;
  std::uint64_t offset_;
  Buffer<T> pending_;
};

/// Reads back what an `ArrayWriter` wrote.
template <class T>
class ArrayReader {
 public:
  ArrayReader(const SpillBuffer& file, std::uint64_t offset, std::uint64_t count)
      : file_(file), offset_(offset), end_(offset + count * sizeof(T)) {}

  T next() {
    if (window_.done()) {
      const std::size_t size = std::min<std::uint64_t>(ArrayWriter<T>::memory, end_ - offset_);
      window_ = Unpacker(file_.read(offset_, size, scratch_));
      offset_ += size;
    }
    return window_.fixed<T>();
  }

 private:
  const SpillBuffer& file_;
  std::uint64_t offset_;
  std::uint64_t end_;
  Buffer<char> scratch_;
  Unpacker window_;
};

}  // namespace tfidf
