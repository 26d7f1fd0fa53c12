#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "support/storage/buffer.hpp"
#include "support/storage/spill_buffer.hpp"

namespace tfidf {

/// An external merge sort of byte strings by a 64-bit key. It sorts any number of items within a
/// fixed amount of memory, and items with equal keys keep their order.
class RecordSorter {
 public:
  struct Item {
    std::uint64_t key;
    std::string_view bytes;
  };

  RecordSorter(Budget memory, TempSpace& temp);
  ~RecordSorter();

  void add(const Item& item);

  /// Call this once, after the last `add` and before the first `next`.
  void sort();

  /// Returns the next item in key order. Its bytes are valid until the next call.
  std::optional<Item> next();

 private:
  /// An item's key, and where the item is in `bytes_`.
  struct ItemRef {
    std::uint64_t key;
    std::uint64_t offset;
  };
  /// A range of `file_` that holds items in key order.
  struct SortedRun {
    std::uint64_t begin;
    std::uint64_t end;
  };
  class Merge;

  void sort_in_memory();
  void spill();
  template <class Next>
  SortedRun write_sorted_run(Next next_item);

  std::size_t memory_;
  Pages bytes_;
  std::size_t byte_count_ = 0;
  Buffer<ItemRef> refs_;
  std::size_t position_ = 0;
  std::size_t largest_item_ = 0;

  SpillBuffer file_;
  std::vector<SortedRun> runs_;
  std::unique_ptr<Merge> merge_;
};

}  // namespace tfidf
