#include "pipeline/groups/group_sorter.hpp"

#include <map>
#include <string>

namespace tfidf {
namespace {

// Above every rank that the dictionary gives.
constexpr std::uint64_t first_late_rank = std::uint64_t{1} << 32;

}  // namespace

GroupSorter::GroupSorter(Budget record_memory, Budget key_memory, TempSpace& temp)
    : by_rank_(record_memory, temp), ranks_(std::in_place) {
  // A dictionary briefly holds two indexes as it grows.
  const auto [dictionary, late_keys, growth] = key_memory.split(3, 2, 1);
  dictionary_memory_ = dictionary;
  late_by_hash_.emplace(late_keys, temp);
}

std::optional<std::uint32_t> GroupSorter::rank_of(const Key& key) {
  ranks_full_ = ranks_full_ || !dictionary_memory_.holds(ranks_->memory() + key.size()) ||
                ranks_->entries().size() >= first_late_rank / 2;
  return ranks_full_ ? ranks_->find(key) : ranks_->intern(key);
}

void GroupSorter::add(const KeyedRecords& records) {
  const std::span<const Entry> keys = records.keys();
  std::vector<std::optional<std::uint32_t>> ranks(keys.size());
  for (std::size_t key = 0; key < keys.size(); ++key) {
    ranks_->prefetch(keys[std::min(key + 8, keys.size() - 1)].key);
    ranks[key] = rank_of(keys[key].key);
  }
  Buffer<char> numbered;
  records.for_each([&](std::uint32_t key, std::string_view member) {
    member_bytes_ += member.size();
    if (ranks[key]) return by_rank_.add({*ranks[key], member});
    numbered.clear();
    put_varint(numbered, late_count_++);
    numbered.append(member);
    late_by_hash_->add({keys[key].key.hash(), numbered.view()});
  });
}

void GroupSorter::rank_late_keys() {
  late_by_hash_->sort();
  std::uint64_t hash = 0;
  std::map<std::string, std::uint64_t, std::less<>> firsts;  // the keys that share this hash
  while (const auto item = late_by_hash_->next()) {
    if (std::exchange(hash, item->key) != item->key) firsts.clear();
    Unpacker in(item->bytes);
    const std::uint64_t number = in.varint();
    const std::string_view member = in.rest();
    const std::string_view key = Member::take(in).key;
    auto first = firsts.find(key);
    if (first == firsts.end()) first = firsts.emplace(key, number).first;
    by_rank_.add({first_late_rank + first->second, member});
  }
}

void GroupSorter::sort() {
  ranks_.reset();
  rank_late_keys();
  late_by_hash_.reset();
  by_rank_.sort();
  ahead_ = by_rank_.next();
}

bool GroupSorter::next(GroupBatch& batch, std::size_t bytes) {
  if (!ahead_) return false;
  Buffer<char>& members = batch.members;
  members.clear();
  members.append(carried_);
  carried_.clear();

  const bool continues = open_group_bytes_ > 0;
  std::size_t group_start = 0;
  bool at_group_end = false;
  do {
    if (at_group_end) group_start = members.size();
    const std::uint64_t rank = ahead_->key;
    members.append(ahead_->bytes);
    ahead_ = by_rank_.next();
    at_group_end = !ahead_ || ahead_->key != rank;
  } while (ahead_ && members.size() + ahead_->bytes.size() <= bytes &&
           !(continues && at_group_end));

  if (!at_group_end && group_start > 0) {
    carried_.append(members.view().substr(group_start));
    members.resize(group_start);
    at_group_end = true;
  }
  batch.is_part = continues || !at_group_end;
  batch.ends_group = at_group_end;
  batch.group_bytes = open_group_bytes_ + members.size();
  open_group_bytes_ = at_group_end ? 0 : batch.group_bytes;
  return true;
}

}  // namespace tfidf
