#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "support/storage/buffer.hpp"
#include "support/storage/spill_buffer.hpp"

namespace tfidf {

/// Sorts any amount of bytes by a number, in a fixed memory. Equal keys keep their order.
class RecordSorter {
 public:
  struct Item {
    std::uint64_t key;
    std::string_view bytes;
  };

  RecordSorter(std::size_t memory, TempSpace& temp);
  ~RecordSorter();

  void add(const Item& item);

  /// Ends the adding.
  void sort();

  /// The next item in order, valid until the next call.
  std::optional<Item> next();

 private:
  struct ItemRef {
    std::uint64_t key;
    std::uint64_t offset;
  };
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
