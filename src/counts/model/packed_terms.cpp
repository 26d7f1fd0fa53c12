// A group is stored as its first term's column, then its terms, then two zeros. A term is stored as
// the number of bytes that it shares with the previous term, the size of its body, and the body.
// The body holds the df, the distance of the term's column from the group's first column, and the
// rest of the term's text. All numbers are varints. Only this class writes these bytes, so it reads
// them without checks.
#include "counts/model/packed_terms.hpp"

#include <oneapi/tbb/parallel_sort.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "counts/model/front_coding.hpp"
#include "support/prefetch.hpp"
#include "support/storage/bytes.hpp"

namespace tfidf {
namespace {

constexpr std::size_t terms_per_group = 16;

std::uint64_t take_varint(const char*& at) {
  std::uint64_t value = static_cast<std::uint8_t>(*at++);
  if (value < 0x80) [[likely]] {
    return value;
  }
  value &= 0x7f;
  for (int shift = 7; (at[-1] & 0x80) != 0; shift += 7) {
    value |= static_cast<std::uint64_t>(*at++ & 0x7f) << shift;
  }
  return value;
}

/// Zigzag coding, with the sign in the lowest bit. A distance can be negative, because listed and
/// hashed columns do not follow the order of their terms.
std::uint64_t distance_between(std::uint64_t from, std::uint64_t to) {
  return (to - from) << 1 ^ -((to - from) >> 63);
}
std::uint64_t column_at(std::uint64_t from, std::uint64_t distance) {
  return from + (distance >> 1 ^ -(distance & 1));
}

struct PackedBody {
  std::uint64_t df;
  std::uint64_t distance;
  std::string_view rest;

  PackedBody(const char* at, const char* end)
      : df(take_varint(at)), distance(take_varint(at)), rest(at, end) {}
};

std::string_view first_term_of(const char* group) {
  take_varint(group);
  take_varint(group);
  const std::size_t size = take_varint(group);
  return PackedBody(group, group + size).rest;
}

void find_in_group(const char* at, std::string_view term, TermColumn& found) {
  const std::uint64_t first_column = column_at(0, take_varint(at));
  std::size_t matched = 0;
  while (true) {
    const std::size_t shared = take_varint(at);
    const std::size_t size = take_varint(at);
    at += size;
    if (shared > matched) continue;
    if (shared < matched || size == 0) return;
    const PackedBody body(at - size, at);
    const std::string_view wanted = term.substr(matched);
    const std::size_t common = common_size(body.rest, wanted);
    if (!sorts_before(body.rest, wanted, common)) {
      if (common == body.rest.size()) found = {body.df, column_at(first_column, body.distance)};
      return;
    }
    matched += common;
  }
}

}  // namespace

void PackedTerms::Writer::add(std::string_view term, TermColumn found) {
  if (terms_ == 0) {
    first_column_ = found.column;
    put_varint(group_, distance_between(0, first_column_));
  }
  const std::size_t shared = common_size(previous_, term);
  numbers_.clear();
  put_varint(numbers_, found.df);
  put_varint(numbers_, distance_between(first_column_, found.column));
  put_varint(group_, shared);
  put_varint(group_, numbers_.size() + term.size() - shared);
  group_.append(numbers_).append(term.substr(shared));
  // Ending a group after a long term keeps the writer's own memory near that of one term.
  if (++terms_ == terms_per_group || group_.size() > 4096) return end_group();
  previous_ = term;
}

void PackedTerms::Writer::end_group() {
  if (terms_ == 0) return;
  packed_.store(group_.append(2, '\0'));
  group_.clear();
  previous_.clear();
  terms_ = 0;
}

PackedTerms::PackedTerms(std::size_t memory) : memory_(memory / 8 * 8), pages_(memory_) {
  pages_.prefer_huge();
}

std::size_t PackedTerms::likely_cost(std::size_t size, std::size_t shared) {
  // A term needs about four bytes for its numbers and two for its share of the `Group`. It also
  // pays a share of the group's first term, which is stored whole. Only some of the model's terms
  // are packed, so neighbours have a little less in common here than in the model.
  return size - shared + std::min<std::size_t>(shared, 1) + 6 + shared / terms_per_group;
}

PackedTerms::Head PackedTerms::head_of(std::string_view term) {
  std::array<std::uint64_t, 2> words{};
  std::memcpy(words.data(), term.data(), std::min(term.size(), sizeof words));
  return Head{__builtin_bswap64(words[0])} << 64 | __builtin_bswap64(words[1]);
}

void PackedTerms::store(std::string_view group) {
  if ((claimed_bytes_ += group.size() + sizeof(Group)) > memory_) return;
  char* const place = pages_.data() + byte_count_.fetch_add(group.size());
  group.copy(place, group.size());
  *(groups_end() - ++group_count_) = {head_of(first_term_of(place)), place};
}

void PackedTerms::finish() {
  tbb::parallel_sort(groups(), [](const Group& a, const Group& b) {
    return a.head != b.head ? a.head < b.head : first_term_of(a.bytes) < first_term_of(b.bytes);
  });
}

/// Points each query at the only group that could hold its term. The binary searches advance in
/// step, so that their cache misses overlap.
void PackedTerms::find_groups(std::span<const Entry> terms, std::span<Query> queries) const {
  for (std::size_t size = group_count_; size > 1; size -= size / 2) {
    for (Query& query : queries) {
      const Group& middle = query.group[size / 2];
      bool is_reached = middle.head < query.head;
      if (middle.head == query.head) [[unlikely]] {
        is_reached = first_term_of(middle.bytes) <= terms[query.id].key.view();
      }
      query.group += size / 2 * static_cast<std::size_t>(is_reached);
      fetch_ahead(query.group + (size - size / 2) / 2);
    }
  }
}

void PackedTerms::find_missing(std::span<const Entry> terms, std::span<TermColumn> columns) const {
  if (group_count_ == 0) return;
  std::array<Query, 32> queries;
  for (std::uint32_t id = 0; id < terms.size();) {
    std::size_t count = 0;
    for (; id < terms.size() && count < queries.size(); ++id) {
      if (columns[id].df != 0) continue;
      queries[count++] = {head_of(terms[id].key.view()), id, groups().data()};
    }
    const std::span<Query> some(queries.data(), count);
    find_groups(terms, some);
    for (const Query& query : some) {
      for (const int offset : {0, 64, 128}) fetch_ahead(query.group->bytes + offset);
    }
    for (const Query& query : some) {
      find_in_group(query.group->bytes, terms[query.id].key.view(), columns[query.id]);
    }
  }
}

}  // namespace tfidf
