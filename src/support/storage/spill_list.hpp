#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "support/storage/spill_array.hpp"
#include "support/walk.hpp"

namespace tfidf {

/// Any number of byte strings, numbered from 0. One thread adds them. After `flush`, any number of
/// threads may read them, each with its own `scratch`, in which the result may lie.
class SpillList {
 public:
  /// Consecutive items, which were read together.
  class Range {
   public:
    std::uint64_t first() const { return first_; }
    std::size_t size() const { return offsets_.size() - 1; }
    std::size_t bytes() const { return offsets_.back() - offsets_.front(); }
    /// `index` counts from the range's first item.
    std::string_view operator[](std::size_t index) const {
      return {bytes_ + (offsets_[index] - offsets_[0]), offsets_[index + 1] - offsets_[index]};
    }

   private:
    friend class SpillList;
    std::uint64_t first_ = 0;
    std::span<const std::uint64_t> offsets_;
    const char* bytes_ = nullptr;
    Buffer<char> offset_scratch_;
    Buffer<char> scratch_;
  };

  /// `usual_bytes` is a guess at the size of an item. It decides how the memory is divided between
  /// the items and their offsets.
  SpillList(Budget memory, TempSpace& temp, std::size_t usual_bytes = 56);

  /// Returns the item's number.
  std::uint64_t add(std::string_view item);
  /// Adds the parts of `bytes` that end at `ends`, which it overwrites. It copies on all threads.
  void add_all(std::string_view bytes, std::span<std::uint64_t> ends);
  void flush();

  std::uint64_t size() const { return offsets_.size() - 1; }
  std::uint64_t bytes() const { return bytes_.size(); }
  std::size_t longest() const { return longest_; }
  std::size_t memory() const { return bytes_.memory() + offsets_.memory(); }
  /// An item that lies within this stays valid for as long as the list does.
  std::string_view in_memory() const { return bytes_.in_memory(); }

  /// The result is padded.
  std::string_view get(std::uint64_t number, Buffer<char>& scratch) const {
    const std::span<const std::uint64_t> offsets = offsets_.get(number, 2, scratch);
    return bytes_.read(offsets[0], offsets[1] - offsets[0], scratch);
  }

  /// Where a range that starts at `first` must end to fit in `most_bytes`. It has at least one
  /// item, and does not pass `end`.
  std::uint64_t end_of_range(std::uint64_t first, std::uint64_t end, std::size_t most_bytes) const;
  void read(std::uint64_t first, std::uint64_t end, Range& range) const;

  void for_each(const Visitor<std::string_view>& visit) const;

 private:
  SpillList(std::array<Budget, 2> shares, TempSpace& temp);

  SpillBuffer bytes_;
  ArrayWriter<char> writer_;
  SpillArray<std::uint64_t> offsets_;  ///< where each item starts, and then where the last ends
  std::size_t longest_ = 0;
};

}  // namespace tfidf
