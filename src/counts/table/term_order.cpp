// A parallel sample sort. Sampled terms give the bounds of the buckets, each part of the table
// distributes its slots into them, and then each bucket is sorted on its own. A parallel quicksort
// would spend its first rounds on one thread.
#include "counts/table/term_order.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "support/monitor.hpp"

namespace tfidf {
namespace {

constexpr std::size_t bucket_count = 256;
constexpr std::size_t samples_per_bucket = 8;
constexpr std::size_t least_part = std::size_t{1} << 14;

SortedSlot sorted_slot(std::span<const Entry> entries, std::size_t slot) {
  // Reading twelve bytes is safe: a short term is followed by zeros, and a long term is longer than
  // that.
  const char* bytes = entries[slot].key.view().data();
  SortedSlot item{0, 0, static_cast<std::uint32_t>(slot)};
  std::memcpy(&item.head, bytes, sizeof item.head);
  std::memcpy(&item.next, bytes + sizeof item.head, sizeof item.next);
  item.head = __builtin_bswap64(item.head);
  item.next = __builtin_bswap32(item.next);
  return item;
}

__extension__ using Prefix = unsigned __int128;

/// The term's first twelve bytes as one number, which can be compared without a branch.
Prefix prefix_of(const SortedSlot& item) {
  return Prefix{item.head} << 64 | item.next;
}

struct ByTerm {
  std::span<const Entry> entries;

  bool operator()(const SortedSlot& a, const SortedSlot& b) const {
    if (((a.head ^ b.head) | (a.next ^ b.next)) == 0) [[unlikely]] {
      return entries[a.slot].key.view() < entries[b.slot].key.view();
    }
    return prefix_of(a) < prefix_of(b);
  }
};

/// Moves the items whose prefix is below `bound` to the front, and returns how many they are.
std::size_t partition_below(std::span<SortedSlot> items, Prefix bound) {
  std::size_t below = 0;
  for (SortedSlot& place : items) {
    const SortedSlot item = place;
    place = std::exchange(items[below], item);
    below += static_cast<std::size_t>(prefix_of(item) < bound);
  }
  return below;
}

/// A quicksort on the prefixes. The processor mispredicts half of the branches in `std::sort`,
/// which is therefore left only short ranges, equal prefixes, and what is not done after `rounds`.
void sort_bucket(std::span<SortedSlot> items, const ByTerm& before, int rounds = 32) {
  while (items.size() > 8 && rounds-- > 0) {
    const Prefix first = prefix_of(items.front());
    const Prefix last = prefix_of(items.back());
    const Prefix pivot = std::clamp(prefix_of(items[items.size() / 2]), std::min(first, last),
                                    std::max(first, last));
    std::size_t done = partition_below(items, pivot);
    if (done > 0) {
      sort_bucket(items.first(done), before, rounds);
    } else {
      done = partition_below(items, pivot + 1);
      std::ranges::sort(items.first(done), before);
    }
    items = items.subspan(done);
  }
  std::ranges::sort(items, before);
}

/// Returns `bucket_count - 1` bucket bounds, or none if the table is too small to be worth
/// splitting.
std::vector<SortedSlot> choose_bounds(std::span<const Entry> entries) {
  if (entries.size() < least_part) return {};
  std::vector<SortedSlot> sample;
  const std::size_t step = entries.size() / (bucket_count * samples_per_bucket) | 1;
  for (std::size_t slot = 0; slot < entries.size(); slot += step) {
    if (entries[slot].df != 0) sample.push_back(sorted_slot(entries, slot));
  }
  std::sort(sample.begin(), sample.end(), ByTerm{entries});
  std::vector<SortedSlot> bounds;
  for (std::size_t bucket = 1; bucket < bucket_count && !sample.empty(); ++bucket) {
    bounds.push_back(sample[bucket * sample.size() / bucket_count]);
  }
  return bounds;
}

/// Finds how many bounds sort before a term. The first eight bytes nearly always settle that, so
/// they are searched first, without branches.
class BucketFinder {
 public:
  BucketFinder(std::span<const SortedSlot> bounds, const ByTerm& before)
      : bounds_(bounds), before_(before) {
    heads_.fill(UINT64_MAX);  // no UTF-8 is as high
    std::ranges::transform(bounds, heads_.begin(), &SortedSlot::head);
  }

  std::size_t bucket_of(const SortedSlot& item) const {
    std::size_t bucket = 0;
#pragma GCC unroll 8
    for (std::size_t step = bucket_count / 2; step > 0; step /= 2) {
      bucket += step & -static_cast<std::size_t>(heads_[bucket + step - 1] < item.head);
    }
    if (heads_[bucket] != item.head) return bucket;
    return std::lower_bound(bounds_.begin(), bounds_.end(), item, before_) - bounds_.begin();
  }

 private:
  std::span<const SortedSlot> bounds_;
  ByTerm before_;
  std::array<std::uint64_t, bucket_count> heads_;
};

}  // namespace

Buffer<SortedSlot> sort_slots(std::span<const Entry> entries) {
  const ByTerm before{entries};
  const std::vector<SortedSlot> bounds = choose_bounds(entries);
  const BucketFinder finder(bounds, before);
  const std::size_t parts = std::clamp<std::size_t>(entries.size() / least_part, 1, 128);
  const auto for_each_slot = [&](const auto& visit) {
    in_parallel(parts, [&](std::size_t part) {
      const std::size_t end = (part + 1) * entries.size() / parts;
      for (std::size_t slot = part * entries.size() / parts; slot < end; ++slot) {
        if (entries[slot].df != 0) visit(part, sorted_slot(entries, slot));
      }
    });
  };

  Buffer<std::uint8_t> buckets(entries.size());
  std::vector<std::array<std::size_t, bucket_count>> places(parts);
  for_each_slot([&](std::size_t part, const SortedSlot& item) {
    const std::size_t bucket = finder.bucket_of(item);
    buckets[item.slot] = static_cast<std::uint8_t>(bucket);
    ++places[part][bucket];
  });

  std::array<std::size_t, bucket_count + 1> starts{};
  std::size_t total = 0;
  for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
    for (auto& place : places) total += std::exchange(place[bucket], total);
    starts[bucket + 1] = total;
  }

  Buffer<SortedSlot> order(total);
  for_each_slot([&](std::size_t part, const SortedSlot& item) {
    order[places[part][buckets[item.slot]]++] = item;
  });
  in_parallel(bounds.size() + 1, [&](std::size_t bucket) {
    sort_bucket({&order[starts[bucket]], &order[starts[bucket + 1]]}, before);
  });
  return order;
}

}  // namespace tfidf
