#include "analyses/patterns/value_counter.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "analyses/patterns/line_template.hpp"
#include "support/storage/bytes.hpp"
#include "support/top_k.hpp"

namespace tfidf {
namespace {

// A variable's number has its pattern above these bits. A masked line cannot have more variables.
constexpr int position_bits = 16;

struct CountedText {
  std::string text;
  std::uint64_t count;
};

bool is_commoner(const CountedText& one, const CountedText& other) {
  return one.count != other.count ? one.count > other.count : one.text < other.text;
}

}  // namespace

ValueCounter::ValueCounter(Job& job, std::array<Budget, 3> shares)
    : job_(job), shares_(shares), by_hash_(shares[1], job.temp) {}

void ValueCounter::add(std::uint64_t pattern, std::span<const std::string> values) {
  for (std::size_t index = 0; index < values.size(); ++index) {
    scratch_.clear();
    put_varint(scratch_, pattern << position_bits | (index + 1));
    scratch_.append(std::string_view(values[index]));
    const std::uint32_t id = table_.intern(Key::from_padded(scratch_.view()));
    ++table_.entries()[id].df;
  }
  if (!shares_[0].holds(2 * table_.memory())) spill();
}

void ValueCounter::spill() {
  for (const Entry& entry : table_.entries()) {
    scratch_.clear();
    put_varint(scratch_, entry.df);
    scratch_.append(entry.key.view());
    by_hash_.add({hash_words(entry.key.view()), scratch_.view()});
  }
  table_ = Dictionary();
}

void ValueCounter::finish(const Visitor<ValueCount>& visit) {
  spill();
  by_hash_.sort();
  RecordSorter by_variable(shares_[2], job_.temp);
  std::vector<CountedText> same_hash;  // more than one only if hashes collide
  for (auto next = by_hash_.next(); next; same_hash.clear()) {
    check_stop(job_.stop);
    for (const std::uint64_t hash = next->key; next && next->key == hash; next = by_hash_.next()) {
      Unpacker in(next->bytes);
      const std::uint64_t count = in.varint();
      auto sum = std::ranges::find(same_hash, in.rest(), &CountedText::text);
      if (sum == same_hash.end()) sum = same_hash.insert(sum, {std::string(in.rest()), 0});
      sum->count += count;
    }
    for (const auto& [key, count] : same_hash) {
      Unpacker in(key);
      const std::uint64_t variable = in.varint();
      scratch_.clear();
      put_varint(scratch_, count);
      scratch_.append(in.rest());
      by_variable.add({variable, scratch_.view()});
    }
  }
  by_variable.sort();
  for (auto next = by_variable.next(); next;) {
    check_stop(job_.stop);
    const std::uint64_t variable = next->key;
    TopK<CountedText, is_commoner> commonest(listed_values);
    for (; next && next->key == variable; next = by_variable.next()) {
      Unpacker in(next->bytes);
      const std::uint64_t count = in.varint();
      commonest.offer({std::string(in.rest()), count});
    }
    for (const auto& [value, count] : commonest.sort()) {
      visit({variable >> position_bits, variable % (1 << position_bits), value, count});
    }
  }
}

}  // namespace tfidf
