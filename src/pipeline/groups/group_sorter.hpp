#pragma once

#include <cstdint>
#include <optional>

#include "pipeline/groups/keyed_records.hpp"
#include "support/storage/record_sorter.hpp"

namespace tfidf {

/// Members in order of their groups: either whole groups, or one part of a group that is too large
/// for a batch.
struct GroupBatch {
  Buffer<char> members;
  bool is_part = false;
  bool ends_group = true;
  std::uint64_t group_bytes = 0;  ///< for a part: those of its group so far
};

/// Brings each group's records together, with the groups in order of first appearance.
///
/// A dictionary ranks the keys as they come, and the records are sorted by rank. Keys that come
/// after it is full are sorted by hash first, which puts each one's records side by side and so
/// shows where it first appeared.
class GroupSorter {
 public:
  /// The memory for keys is free again after `sort`.
  GroupSorter(Budget record_memory, Budget key_memory, TempSpace& temp);

  /// In input order.
  void add(const KeyedRecords& records);
  void sort();

  /// Fills the batch with about `bytes`. False when nothing is left.
  bool next(GroupBatch& batch, std::size_t bytes);

  /// What all batches will hold.
  std::uint64_t member_bytes() const { return member_bytes_; }

 private:
  std::optional<std::uint32_t> rank_of(const Key& key);
  void rank_late_keys();

  RecordSorter by_rank_;
  Budget dictionary_memory_;
  std::optional<Dictionary> ranks_;
  bool ranks_full_ = false;
  std::optional<RecordSorter> late_by_hash_;
  std::uint64_t late_count_ = 0;
  std::uint64_t member_bytes_ = 0;

  std::optional<RecordSorter::Item> ahead_;
  Buffer<char> carried_;  ///< the start of a group that the last batch had no room for
  std::uint64_t open_group_bytes_ = 0;
};

}  // namespace tfidf
