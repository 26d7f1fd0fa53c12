#include "counts/table/frequency_table.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <vector>

#include "support/monitor.hpp"
#include "support/prefetch.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

// A shard claims a page of slots at a time, so that no two shards write to the same cache line.
constexpr std::size_t slots_per_claim = 128;

// This limit keeps every slot number within 32 bits.
constexpr std::size_t largest_table = 128 * gibibyte;

// A table this small gains little from huge pages. A virtual machine may take milliseconds to get
// one from its host, and other threads then wait for the shard whose lock is held.
constexpr std::size_t small_table = 16 * mebibyte;

// Terms are looked up in groups, so that their cache misses overlap. We prefetch the index for a
// whole group, and then its entries.
constexpr std::size_t prefetch_group = 64;

constexpr std::uint64_t tag_mask = ~std::uint64_t{0} << 32;

std::uint32_t low_half(std::uint64_t tagged) {
  return static_cast<std::uint32_t>(tagged);
}

}  // namespace

FrequencyTable::FrequencyTable(std::size_t memory)
    : memory_limit_(std::min(memory, largest_table)),
      entries_(memory_limit_ + shard_count * slots_per_claim * sizeof(Entry)),
      long_terms_(memory_limit_ + padding) {
  entries_.prefer_huge(small_table);
}

// The index grows in place. A new one would cost a fault for each page, and unmapping the old one
// would interrupt every other thread.
void FrequencyTable::Shard::make_room(std::size_t count) {
  const std::size_t least = (terms + count) * 3 / 2;
  if (least <= index.size()) return;
  std::vector<std::uint64_t> kept(terms);
  std::remove_copy(index.begin(), index.end(), kept.begin(), std::uint64_t{0});
  index.resize(std::bit_ceil(std::max<std::size_t>(least, 512)));
  std::fill(index.begin(), index.end(), 0);
  shift = 64 - std::countr_zero(index.size());
  for (const std::uint64_t tagged : kept) {
    std::size_t at = tagged >> shift;
    while (index[at] != 0) at = (at + 1) & (index.size() - 1);
    index[at] = tagged;
  }
}

void FrequencyTable::expect(std::size_t terms) {
  in_parallel(shard_count,
              [&](std::size_t shard) { shards_[shard].make_room(terms / shard_count); });
}

/// Returns the first position in the index that is empty or has this tag, and prefetches the entry
/// that it refers to.
inline std::size_t FrequencyTable::find_tag(const Shard& shard, std::uint64_t tagged) const {
  for (std::size_t at = tagged >> shard.shift;; at = (at + 1) & (shard.index.size() - 1)) {
    const std::uint64_t found = shard.index[at];
    if (std::min(found, (found ^ tagged) & tag_mask) != 0) continue;
    fetch_ahead(first_entry() + low_half(found) - (found != 0 ? 1 : 0));
    return at;
  }
}

/// Searches on from `at`, and returns the position in the index that holds `key`, or the empty one
/// where it belongs.
inline std::size_t FrequencyTable::probe(const Shard& shard, std::size_t at, std::uint64_t tagged,
                                         const Key& key) const {
  for (;; at = (at + 1) & (shard.index.size() - 1)) {
    const std::uint64_t found = shard.index[at];
    if (found == 0) return at;
    if (((found ^ tagged) & tag_mask) == 0 && first_entry()[low_half(found) - 1].key == key) {
      return at;
    }
  }
}

std::size_t FrequencyTable::add(std::span<const Entry> terms, Buffer<std::uint32_t>& slots,
                                Buffer<std::uint64_t>& scratch) {
  slots.resize(terms.size());
  scratch.resize(terms.size());
  std::array<std::size_t, shard_count + 1> starts{};
  for (const Entry& term : terms) ++starts[(term.key.hash() >> (64 - shard_bits)) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  auto ends = starts;
  for (std::uint32_t id = 0; id < terms.size(); ++id) {
    const std::uint64_t hash = terms[id].key.hash();
    scratch[ends[hash >> (64 - shard_bits)]++] = (hash << shard_bits & tag_mask) | id;
  }

  // Each batch starts at a different shard, and skips a locked shard to come back to it later. It
  // waits only when all the shards that it still needs are locked.
  std::array<std::size_t, shard_count> waiting;
  const std::size_t first = next_first_shard_.fetch_add(25);
  std::size_t left = 0;
  for (std::size_t step = 0; step < shard_count; ++step) {
    const std::size_t shard = (first + step) % shard_count;
    if (ends[shard] > starts[shard]) waiting[left++] = shard;
  }
  std::size_t added_cost = 0;
  for (bool stuck = false; left > 0;) {
    std::size_t still = 0;
    for (const std::size_t shard : std::span(waiting.data(), left)) {
      std::unique_lock lock(shards_[shard].mutex, std::try_to_lock);
      if (!lock && std::exchange(stuck, false)) lock.lock();
      if (lock) {
        added_cost += add_to_shard(shards_[shard], {&scratch[starts[shard]], &scratch[ends[shard]]},
                                   terms, slots);
      } else {
        waiting[still++] = shard;
      }
    }
    stuck = still == left;
    left = still;
  }
  return added_cost;
}

std::size_t FrequencyTable::add_to_shard(Shard& shard, std::span<const std::uint64_t> tagged_ids,
                                         std::span<const Entry> terms,
                                         std::span<std::uint32_t> slots) {
  const auto prefetch = [&](std::uint64_t tagged) {
    const std::uint64_t* const home = &shard.index[tagged >> shard.shift];
    fetch_ahead(home);
    fetch_ahead(home + 4);  // a probe often runs on into the next cache line
    fetch_ahead(&terms[low_half(tagged)]);
  };
  // Comparing long terms takes a further fetch, as it does for many n-grams.
  const bool has_many_long_terms = long_bytes_ > 2 * slot_count_;
  std::size_t added_cost = 0;
  for (std::size_t first = 0; first < tagged_ids.size(); first += prefetch_group) {
    const auto group =
        tagged_ids.subspan(first, std::min(prefetch_group, tagged_ids.size() - first));
    shard.make_room(group.size());
    if (first == 0) std::ranges::for_each(group, prefetch);
    std::array<std::size_t, prefetch_group> places;
    for (std::size_t i = 0; i < group.size(); ++i) places[i] = find_tag(shard, group[i]);
    if (has_many_long_terms) {
      for (std::size_t i = 0; i < group.size(); ++i) {
        const std::uint32_t found = low_half(shard.index[places[i]]);
        const Entry& term = terms[low_half(group[i])];
        fetch_ahead((found != 0 ? first_entry()[found - 1] : term).key.view().data());
        fetch_ahead(term.key.view().data());
      }
    }
    for (std::size_t i = 0; i < group.size(); ++i) {
      // The next group's part of the index arrives while this group is added.
      prefetch(tagged_ids[std::min(first + prefetch_group + i, tagged_ids.size() - 1)]);
      const std::uint64_t tagged = group[i];
      const Entry& term = terms[low_half(tagged)];
      std::uint64_t& found = shard.index[probe(shard, places[i], tagged, term.key)];
      if (found == 0) {
        if (shard.next_slot % slots_per_claim == 0) {
          shard.next_slot = slot_count_.fetch_add(slots_per_claim);
        }
        Entry& added = first_entry()[shard.next_slot];
        added = term;
        found = (tagged & tag_mask) | ++shard.next_slot;
        ++shard.terms;
        if (term.key.is_long()) store_long_term(added.key);
        added_cost += cost(1, term.key.is_long() ? term.key.size() : 0);
      } else {
        Entry& known = first_entry()[low_half(found) - 1];
        known.df += term.df;
        known.total += term.total;
      }
      slots[low_half(tagged)] = low_half(found) - 1;
    }
  }
  return added_cost;
}

void FrequencyTable::find(std::span<const Entry> terms, std::span<TermColumn> columns) const {
  std::array<const Shard*, prefetch_group> shards;
  std::array<std::uint64_t, prefetch_group> tags;
  std::array<std::size_t, prefetch_group> places{};
  for (std::size_t first = 0; first < terms.size(); first += prefetch_group) {
    const std::size_t size = std::min(prefetch_group, terms.size() - first);
    for (std::size_t i = 0; i < size; ++i) {
      const std::uint64_t hash = terms[first + i].key.hash();
      const Shard& shard = shards_[hash >> (64 - shard_bits)];
      shards[i] = shard.terms > 0 ? &shard : nullptr;
      tags[i] = hash << shard_bits;
      if (shards[i] != nullptr) fetch_ahead(&shard.index[tags[i] >> shard.shift]);
    }
    for (std::size_t i = 0; i < size; ++i) {
      if (shards[i] != nullptr) places[i] = find_tag(*shards[i], tags[i]);
    }
    for (std::size_t i = 0; i < size; ++i) {
      columns[first + i] = {0, dropped};
      if (shards[i] == nullptr) continue;
      const std::uint64_t found =
          shards[i]->index[probe(*shards[i], places[i], tags[i], terms[first + i].key)];
      if (found == 0) continue;
      const Entry& entry = first_entry()[low_half(found) - 1];
      columns[first + i] = {entry.df, entry.column};
    }
  }
}

void FrequencyTable::store_long_term(Key& key) {
  key.move_to(long_terms_.data() + long_bytes_.fetch_add(key.size()));
}

void FrequencyTable::drop_index() {
  for (Shard& shard : shards_) {
    shard.index = {};
    shard.terms = 0;
    shard.next_slot = 0;
  }
}

void FrequencyTable::clear(std::size_t slot_count) {
  drop_index();
  entries_.discard();
  long_terms_.discard();
  slot_count_ = slot_count;
  long_bytes_ = 0;
}

void FrequencyTable::put(std::uint32_t slot, std::string_view term, TermColumn column) {
  Entry& entry = first_entry()[slot];
  entry.key = Key::from(term);
  entry.df = column.df;
  entry.column = column.column;
  if (entry.key.is_long()) store_long_term(entry.key);
}

}  // namespace tfidf
