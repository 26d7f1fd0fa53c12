#include "analyses/keywords/pair_counter.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "counts/runs/run_tree.hpp"
#include "support/error.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

int bits_for(std::uint64_t count) {
  return static_cast<int>(std::bit_width(std::max<std::uint64_t>(count, 1) - 1));
}

/// A radix sort of numbers that have at most `bits`.
void sort_packed(Buffer<std::uint64_t>& numbers, int bits) {
  constexpr int widest_digit = 11;
  const int passes = (bits + widest_digit - 1) / widest_digit;
  const int digit_bits = (bits + passes - 1) / passes;
  const std::uint64_t mask = (std::uint64_t{1} << digit_bits) - 1;
  Buffer<std::uint64_t> sorted(numbers.size());
  for (int shift = 0; shift < bits; shift += digit_bits) {
    std::array<std::uint32_t, 1 << widest_digit> places{};
    for (const std::uint64_t number : numbers) ++places[number >> shift & mask];
    std::uint32_t total = 0;
    for (std::uint32_t& place : places) total += std::exchange(place, total);
    std::uint64_t* const out = sorted.data();
    for (const std::uint64_t number : numbers) out[places[number >> shift & mask]++] = number;
    std::swap(sorted, numbers);
  }
}

/// Calls `visit(pair, records, occurrences)` for each distinct pair of the sorted numbers.
template <class Visit>
void count_packed(std::span<const std::uint64_t> numbers, Visit visit) {
  for (std::size_t at = 0; at < numbers.size();) {
    const std::uint64_t pair = numbers[at] >> 1;
    const std::size_t first = at;
    std::uint64_t repeats = 0;
    for (; at < numbers.size() && numbers[at] >> 1 == pair; ++at) repeats += numbers[at] & 1;
    visit(pair, at - first - repeats, at - first);
  }
}

}  // namespace

PairCounter::PairCounter(const Shape& shape, Budget memory, TempSpace& temp,
                         const std::stop_token& stop)
    : part_bits_(
          bits_for(std::bit_floor(std::clamp<std::size_t>(memory.count_of(mebibyte), 2, 64)))),
      group_bits_(bits_for(shape.groups)),
      packed_bits_(std::max(bits_for(shape.columns) - part_bits_, 0) + group_bits_ + 1) {
  if (packed_bits_ > 64) {
    fail("{} groups of {} terms are too many; raise --min-df", shape.groups, shape.columns);
  }
  const std::size_t parts = std::size_t{1} << part_bits_;
  // A feeder that spills holds a part's pairs and their sorted copy. `drain` adds only the copy.
  const std::size_t copies = std::max(2 * shape.feeders, std::min(parts, shape.threads));
  part_capacity_ = std::min(memory.count_of((parts + copies) * sizeof(std::uint64_t)), gibibyte);
  for (std::size_t part = 0; part < parts; ++part) parts_.emplace_back(temp, stop);
}

PairCounter::Feeder::Feeder(PairCounter& counter)
    : counter_(counter),
      part_bits_(counter.part_bits_),
      group_bits_(counter.group_bits_),
      sizes_(counter.part_count()),
      waiting_(counter.part_count() * waiting_per_part) {}

void PairCounter::Feeder::flush(std::size_t part) {
  counter_.add(counter_.parts_[part],
               {&waiting_[part * waiting_per_part], std::exchange(sizes_[part], 0)});
}

void PairCounter::Feeder::flush() {
  for (std::size_t part = 0; part < sizes_.size(); ++part) flush(part);
}

void PairCounter::add(Part& part, std::span<const std::uint64_t> pairs) {
  Buffer<std::uint64_t> full;
  {
    const std::lock_guard lock(part.pairs_mutex);
    if (part.pairs.size() + pairs.size() > part_capacity_) std::swap(full, part.pairs);
    part.pairs.append(pairs);
  }
  spill(part, std::move(full));
}

// A run takes terms with a df of at least 1. So a pair is written as its big-endian bytes, with its
// occurrences as the df, and with those and its records as the total.
void PairCounter::spill(Part& part, Buffer<std::uint64_t> pairs) const {
  if (pairs.empty()) return;
  sort_packed(pairs, packed_bits_);
  const std::lock_guard lock(part.runs_mutex);
  part.runs.push_back(part.store.write([&](const TermVisitor& visit) {
    count_packed(pairs, [&](std::uint64_t pair, std::uint64_t records, std::uint64_t occurrences) {
      const std::uint64_t bytes = __builtin_bswap64(pair);
      visit({bytes_of(std::span(&bytes, 1)), occurrences, occurrences + records});
    });
  }));
}

void PairCounter::drain(std::size_t part_number, const Visitor<std::span<const PairCount>>& visit) {
  Part& part = parts_[part_number];
  std::array<PairCount, 64> block;
  std::size_t size = 0;
  const auto take_pair = [&](std::uint64_t pair, std::uint64_t records, std::uint64_t occurrences) {
    const std::uint64_t term = pair >> group_bits_;
    block[size++] = {term << part_bits_ | part_number, pair - (term << group_bits_), records,
                     occurrences};
    if (size == block.size()) visit({block.data(), std::exchange(size, 0)});
  };
  Buffer<std::uint64_t> pairs = std::move(part.pairs);
  if (part.runs.empty()) {
    sort_packed(pairs, packed_bits_);
    count_packed(pairs, take_pair);
  } else {
    spill(part, std::move(pairs));
    const RunTree tree(std::move(part.runs), part.store,
                       2 * part_capacity_ * sizeof(std::uint64_t));
    tree.walk()([&](const TermCount& count) {
      take_pair(__builtin_bswap64(Unpacker(count.term).fixed<std::uint64_t>()),
                count.total - count.df, count.df);
    });
  }
  visit({block.data(), size});
}

}  // namespace tfidf
