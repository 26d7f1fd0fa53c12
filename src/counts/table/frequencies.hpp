#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "counts/runs/run_tree.hpp"
#include "counts/selection.hpp"
#include "counts/table/frequency_table.hpp"
#include "counts/table/term_order.hpp"

namespace tfidf {

/// The exact frequencies of any number of terms, in a fixed memory.
///
/// When the table is full it is written out as a run, and a new *epoch* starts with an empty one.
/// In the end a merge of the runs gives each term its df and column, and the table is filled again
/// with one epoch at a time, every term in the slot it had. Input that fits is one epoch, and never
/// leaves memory. Use it in the order of the functions below.
class Frequencies {
 public:
  Frequencies(std::size_t memory, TempSpace& temp, std::stop_token stop);

  /// Reserves room in the table for one `add`, or returns false if the table is too full. `cost`
  /// comes from `FrequencyTable::cost`.
  bool try_reserve(std::size_t cost);
  std::uint32_t epoch() const { return static_cast<std::uint32_t>(epochs_.size()); }

  /// Adds a batch's terms, and gives back the part of `reserved` that they did not need. Calls may
  /// overlap with each other and with `try_reserve`.
  void add(std::span<const Entry> terms, std::size_t reserved, Buffer<std::uint32_t>& slots,
           Buffer<std::uint64_t>& scratch);

  /// Call these only when every `try_reserve` that succeeded has had its `add`.
  void end_epoch();
  void end_counting();

  /// The terms with their final counts.
  TermWalk walk();

  /// Decides each term's column. Without `in_order` the columns are arbitrary, and only tell a kept
  /// term from a `dropped` one. The selection must live until the last `load`.
  Tally select(const Selection& selection, bool in_order);

  /// Returns an epoch's entries, indexed by slot, each with its final df and column. They are valid
  /// until the next call. An epoch may be loaded any number of times. After a `load`, `walk` works
  /// only if `select` was called with `in_order`.
  std::span<const Entry> load(std::uint32_t epoch);

  /// The most memory that any `load` will occupy.
  std::size_t loaded_memory() const { return loaded_memory_; }

 private:
  struct Epoch {
    std::size_t slot_count;
    std::uint64_t slots_offset;  ///< in the store: the slot of each term of its run
  };

  void sort();
  void assign_columns();
  void read_epoch(std::uint32_t epoch);
  void walk_table(const TermVisitor& visit);
  template <class Visit>
  void for_each_in_part(std::size_t part, Visit visit);

  FrequencyTable table_;
  std::atomic<std::size_t> used_ = 0;
  std::size_t loaded_memory_ = 0;
  std::optional<Buffer<SortedSlot>> order_;

  RunStore store_;
  std::vector<Epoch> epochs_;
  std::vector<Run> runs_;
  std::optional<RunTree> tree_;

  const Selection* selection_ = nullptr;
  bool in_order_ = false;
  std::optional<std::uint32_t> loaded_epoch_;
  Buffer<std::uint64_t> totals_;     ///< by rank, saved for `walk` when columns take their place
  std::vector<Tally> part_tallies_;  ///< with one epoch: the tally before each part of the table
};

}  // namespace tfidf
