#include "analyses/common/group_records.hpp"

#include "support/error.hpp"

namespace tfidf {
namespace {

Key key_of_number(const std::uint64_t& term) {
  return Key::from(bytes_of(std::span(&term, 1)));
}

}  // namespace

GroupRecords::GroupRecords(Budget memory, TempSpace& temp, const std::stop_token& stop)
    : for_records_(memory.take_one_in(2)), temp_(temp), stop_(stop), sorter_(memory, temp) {}

void GroupRecords::pack_terms(std::span<const std::uint64_t> terms, Buffer<char>& out) {
  for (const std::uint64_t term : terms) put_varint(out, term);
}

void GroupRecords::add(std::uint64_t group, const Facts& facts, std::string_view packed_terms) {
  scratch_.clear();
  put_fixed(scratch_, facts);
  scratch_.append(packed_terms);
  sorter_.add({group, scratch_.view()});
}

void GroupRecords::finish() {
  sorter_.sort();
  next_ = sorter_.next();
}

void GroupRecords::load(std::uint64_t group, std::span<const std::uint64_t> terms) {
  candidates_.clear();
  for (const std::uint64_t term : terms) candidates_.intern(key_of_number(term));
  latest_.assign(terms.size(), 0);
  overlap_.counts.assign(terms.size(), 0);
  overlap_.together.clear();
  // A new list costs system calls, so small groups share one.
  if (!records_ || records_->bytes() > for_records_.count_of(8)) {
    records_.emplace(for_records_, temp_);
  }
  for (; next_ && next_->key <= group; next_ = sorter_.next()) {
    check_stop(stop_);
    if (next_->key == group) keep(next_->bytes);
  }
  records_->flush();
}

void GroupRecords::keep(std::string_view packed) {
  Unpacker in(packed);
  scratch_.clear();
  scratch_.append(in.take(sizeof(Facts)));
  while (!in.done()) {
    const std::optional<std::uint32_t> candidate = candidates_.find(key_of_number(in.varint()));
    if (!candidate) continue;
    put_fixed(scratch_, Link{*candidate, latest_[*candidate]});
    latest_[*candidate] = records_->size() + 1;
  }
  if (scratch_.size() > sizeof(Facts)) records_->add(scratch_.view());
}

const GroupRecords::Overlap& GroupRecords::overlap_with(std::uint32_t candidate) {
  check_stop(stop_);
  for (const std::uint32_t other : overlap_.together) overlap_.counts[other] = 0;
  overlap_.together.clear();
  overlap_.total_length = 0;
  for_each_with(candidate, [&](const Facts& facts, std::span<const Link> links) {
    overlap_.total_length += facts.length;
    for (const Link link : links) {
      if (overlap_.counts[link.candidate]++ == 0) overlap_.together.push_back(link.candidate);
    }
  });
  return overlap_;
}

}  // namespace tfidf
