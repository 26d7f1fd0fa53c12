#include "analyses/neighbours/index/growing_index.hpp"

#include <algorithm>
#include <bit>

#include "support/monitor.hpp"
#include "support/size.hpp"

namespace tfidf::neighbours {

// Each shard reads all that is added, so many shards would repeat too much.
constexpr std::size_t most_index_shards = 16;

GrowingIndex::GrowingIndex(const SpillList& store, std::size_t memory_limit, std::size_t workers)
    : memory_limit_(memory_limit),
      shard_mask_(std::bit_floor(std::clamp<std::size_t>(workers, 1, most_index_shards)) - 1),
      shards_(shard_mask_ + 1),
      vectors_(store, memory_limit) {}

void GrowingIndex::add(std::span<const Addition> additions, std::size_t other_bytes) {
  // Only the first vectors may exceed the limit. If they did, nothing more is added.
  full_ = (all_claimed_bytes_ += other_bytes) > memory_limit_ && size_ > 0;
  if (full_) return;
  in_parallel(shards_.size() + 1, [&](std::size_t part) {
    if (part == shards_.size()) return add_vectors(additions);
    add_postings(part, additions);
  });
  if (!full_) size_ += additions.size();
}

void GrowingIndex::add_postings(std::size_t shard, std::span<const Addition> additions) {
  PostingLists& lists = shards_[shard].lists;
  const auto is_own = [&](std::uint32_t term) { return shard_of(term) == shard; };
  const auto prefix_of = [&](std::size_t at) {
    return additions[at].vector.terms().first(additions[at].prefix_size);
  };
  const auto add_own = [&](std::uint32_t term, const Posting& posting) {
    if (is_own(term) && claim(shards_[shard].claimed_bytes, lists.memory_with(term))) {
      lists.add(term, posting);
    }
  };
  for (std::size_t at = 0; at < additions.size(); ++at) {
    if (std::ranges::none_of(prefix_of(at), is_own)) continue;
    for_each_posting(additions[at].vector, size_ + at, additions[at].prefix_size, add_own);
  }
}

void GrowingIndex::add_vectors(std::span<const Addition> additions) {
  for (const Addition& addition : additions) {
    if (!claim(claimed_for_vectors_, vectors_.memory_with(addition.vector))) return;
    vectors_.add(addition.vector);
  }
}

bool GrowingIndex::claim(std::size_t& claimed, std::size_t needed) {
  if (needed <= claimed) return true;
  // A little more than is needed spares most additions the shared counter.
  const std::size_t more = needed - claimed + std::min(memory_limit_ / 1024, 64 * kibibyte);
  if ((all_claimed_bytes_ += more) > memory_limit_ && size_ > 0) {
    full_ = true;
    return false;
  }
  claimed += more;
  return true;
}

}  // namespace tfidf::neighbours
