#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>

#include "analyses/keywords/window_keys.hpp"
#include "counts/batch/dictionary.hpp"
#include "support/storage/record_sorter.hpp"
#include "support/storage/spill_list.hpp"
#include "tfidf/analyses.hpp"

namespace tfidf {

struct RecordGroup {
  std::uint64_t size;     ///< its records
  std::uint64_t earlier;  ///< the records of all groups before it
  std::uint64_t tokens;   ///< what `GroupIndex::add_tokens` has added
  std::uint64_t name;     ///< for `GroupIndex::name_of`
};

/// Numbers any number of groups from 0, in the order of the output, and knows each record's group.
///
/// While the input is read, a dictionary gives each key a *label*. When it is full it starts again,
/// so a group may have several labels. In the end, sorting the labels brings those together.
class GroupIndex {
 public:
  /// In place of a key or a group, for a record that is left out.
  static constexpr std::uint64_t none = std::numeric_limits<std::uint64_t>::max();

  GroupIndex(const KeywordsOptions& grouping, Budget memory, TempSpace& temp);

  /// Windows of time then follow this zone, and not that of $TZ.
  void use_zone(const TimeZone& zone) {
    if (windows_) windows_->use_zone(zone);
  }

  /// How much of its memory it still needs after `finish`.
  Budget finished_memory() const { return for_tables_; }

  /// Adds the next records. Each is an index into `keys`, or `none`, and is overwritten.
  void add(std::span<const Entry> keys, std::span<std::uint64_t> records);

  /// Those that are in a group.
  std::uint64_t record_count() const { return grouped_records_; }

  /// Call it after the last `add`, and before the functions below.
  void finish();

  std::uint64_t group_count() const { return group_count_; }

  /// Fills `groups` with the group, or `none`, of some records from `first` on: at least one.
  void find_groups(std::uint64_t first, Buffer<std::uint64_t>& groups, Buffer<char>& scratch) const;

  RecordGroup group(std::uint64_t number, Buffer<char>& scratch) const {
    return groups_.get(number, scratch);
  }
  void prefetch(std::uint64_t number) const { groups_.prefetch(number); }
  std::string_view name_of(const RecordGroup& group, Buffer<char>& scratch) const {
    return names_.get(group.name, scratch);
  }
  std::size_t longest_name() const { return names_.longest(); }

  /// Call it on one thread at a time, and never while another thread calls `group`.
  void add_tokens(std::uint64_t number, std::uint64_t tokens, Buffer<char>& scratch);

 private:
  GroupIndex(const KeywordsOptions& grouping, std::array<Budget, 5> shares, TempSpace& temp);

  void empty_dictionary();
  void sort_by_position(RecordSorter& by_position);

  Budget for_tables_;
  Budget for_sorting_;  ///< first for the dictionary and one sorter, and then for two sorters
  TempSpace& temp_;
  std::optional<WindowOrder> windows_;

  std::optional<Dictionary> dictionary_;  ///< an entry's df counts its records
  std::uint64_t first_label_ = 0;         ///< that of the dictionary's first key
  Buffer<std::uint32_t> ids_;
  std::optional<RecordSorter> labels_by_hash_;

  std::uint64_t all_records_ = 0;
  std::uint64_t grouped_records_ = 0;
  std::uint64_t group_count_ = 0;
  SpillArray<std::uint64_t> label_of_record_;
  SpillArray<std::uint64_t> group_of_label_;
  SpillArray<RecordGroup> groups_;
  SpillList names_;
};

}  // namespace tfidf
