#include "analyses/keywords/group_index.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

namespace tfidf {
namespace {

/// A label as it is sorted.
struct GroupLabel {
  std::uint64_t number;
  std::uint64_t records;
  std::string_view key;

  static GroupLabel unpack(std::string_view bytes) {
    Unpacker in(bytes);
    const std::uint64_t number = in.varint();
    const std::uint64_t records = in.varint();
    return {number, records, in.rest()};
  }
};

}  // namespace

GroupIndex::GroupIndex(const KeywordsOptions& grouping, Budget memory, TempSpace& temp)
    : GroupIndex(grouping, memory.split(1, 1, 4, 2, 8), temp) {}

GroupIndex::GroupIndex(const KeywordsOptions& grouping, std::array<Budget, 5> shares,
                       TempSpace& temp)
    : for_tables_(shares[0] + shares[1] + shares[2] + shares[3]),
      for_sorting_(shares[4]),
      temp_(temp),
      dictionary_(std::in_place),
      labels_by_hash_(std::in_place, for_sorting_.split(2, 3)[0], temp),
      label_of_record_(shares[0], temp),
      group_of_label_(shares[1], temp),
      groups_(shares[2], temp),
      names_(shares[3], temp, 16) {
  if (grouping.every) windows_.emplace(*grouping.every);
}

void GroupIndex::add(std::span<const Entry> keys, std::span<std::uint64_t> records) {
  // The dictionary may take all of `for_sorting_`, though a sorter has part of that too, because
  // most of `for_tables_` is not in use yet.
  if (dictionary_->memory() > std::min(for_sorting_.bytes(), std::size_t{1} << 32))
    empty_dictionary();
  ids_.resize(keys.size());
  std::array<Key, Dictionary::window> window;
  for (std::size_t first = 0; first < keys.size(); first += window.size()) {
    const std::size_t count = std::min(window.size(), keys.size() - first);
    for (std::size_t at = 0; at < count; ++at) window[at] = keys[first + at].key;
    dictionary_->intern_all({window.data(), count}, {&ids_[first], count});
  }
  const std::span<Entry> entries = dictionary_->entries();
  for (std::uint64_t& record : records) {
    if (record == none) continue;
    ++entries[ids_[record]].df;
    ++grouped_records_;
    record = first_label_ + ids_[record];
  }
  label_of_record_.set(all_records_, records);
  all_records_ += records.size();
}

void GroupIndex::empty_dictionary() {
  Buffer<char> label;
  for (const Entry& entry : dictionary_->entries()) {
    if (windows_) windows_->add(entry.key.view());
    label.clear();
    put_varint(label, first_label_++);
    put_varint(label, entry.df);
    label.append(entry.key.view());
    labels_by_hash_->add({entry.key.hash() >> 32, label.view()});
  }
  dictionary_.emplace();
}

/// Sorts the labels into the order of the output. Windows go by time, and other groups by their
/// lowest label, which is the order in which they first appeared.
void GroupIndex::sort_by_position(RecordSorter& by_position) {
  labels_by_hash_->sort();
  std::uint64_t hash = 0;
  std::vector<std::pair<std::string, std::uint64_t>> firsts;  // of the keys that share this hash
  const auto first_label_of = [&](const GroupLabel& label) {
    for (const auto& [key, first] : firsts) {
      if (key == label.key) return first;
    }
    return firsts.emplace_back(label.key, label.number).second;
  };
  while (const auto item = labels_by_hash_->next()) {
    if (std::exchange(hash, item->key) != item->key) firsts.clear();
    const GroupLabel label = GroupLabel::unpack(item->bytes);
    by_position.add(
        {windows_ ? windows_->position_of(label.key) : first_label_of(label), item->bytes});
  }
  labels_by_hash_.reset();
  by_position.sort();
}

void GroupIndex::finish() {
  empty_dictionary();
  dictionary_.reset();
  ids_ = {};
  if (windows_) windows_->finish();
  RecordSorter by_position(for_sorting_.split(1, 1)[0], temp_);
  sort_by_position(by_position);

  std::uint64_t earlier = 0;
  for (auto item = by_position.next(); item; ++group_count_) {
    const std::uint64_t position = item->key;
    RecordGroup group{0, earlier, 0,
                      windows_ ? names_.add(windows_->name_at(position))
                               : names_.add(GroupLabel::unpack(item->bytes).key)};
    for (; item && item->key == position; item = by_position.next()) {
      const GroupLabel label = GroupLabel::unpack(item->bytes);
      group.size += label.records;
      group_of_label_.set(label.number, group_count_);
    }
    groups_.set(group_count_, group);
    earlier += group.size;
  }
  label_of_record_.flush();
  group_of_label_.flush();
  groups_.flush();
  names_.flush();
}

void GroupIndex::find_groups(std::uint64_t first, Buffer<std::uint64_t>& groups,
                             Buffer<char>& scratch) const {
  constexpr std::uint64_t records_at_once = 512;
  groups.clear();
  groups.append(
      label_of_record_.get(first, std::min(records_at_once, all_records_ - first), scratch));
  for (const std::uint64_t label : groups) group_of_label_.prefetch(label);
  for (std::uint64_t& group : groups) {
    if (group != none) group = group_of_label_.get(group, scratch);
  }
}

void GroupIndex::add_tokens(std::uint64_t number, std::uint64_t tokens, Buffer<char>& scratch) {
  RecordGroup changed = group(number, scratch);
  changed.tokens += tokens;
  groups_.set(number, changed);
  groups_.flush();
}

}  // namespace tfidf
