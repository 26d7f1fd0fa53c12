#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <span>
#include <stop_token>
#include <vector>

#include "counts/runs/run_store.hpp"
#include "support/storage/buffer.hpp"
#include "support/walk.hpp"

namespace tfidf {

/// How often one term occurs in one group.
struct PairCount {
  std::uint64_t column;
  std::uint64_t group;
  std::uint64_t records;
  std::uint64_t occurrences;
};

/// Counts (term, group) pairs in fixed memory, on all threads.
///
/// With many groups most pairs are distinct, so a hash table would miss the cache at each. Instead
/// a pair is packed into one number, and dealt to a *part* by its term. A part is sorted on its
/// own, which brings equal pairs together. One that fills up is written out as a run.
class PairCounter {
 public:
  struct Shape {
    std::uint64_t columns;
    std::uint64_t groups;
    std::size_t feeders;  ///< how many may be adding at once
    std::size_t threads;
  };

  PairCounter(const Shape& shape, Budget memory, TempSpace& temp, const std::stop_token& stop);

  /// Adds pairs for one thread, which takes a part's lock only once for many of them.
  class Feeder {
   public:
    explicit Feeder(PairCounter& counter);

    /// Counts one record that holds the term, or with `is_repeat` one more occurrence in it.
    void add(std::uint64_t column, std::uint64_t group, bool is_repeat) {
      const std::size_t part = column & (sizes_.size() - 1);
      const std::uint64_t pair = (column >> part_bits_) << group_bits_ | group;
      waiting_[part * waiting_per_part + sizes_[part]] = pair << 1 | (is_repeat ? 1 : 0);
      if (++sizes_[part] == waiting_per_part) flush(part);
    }

    void flush();

   private:
    static constexpr std::uint32_t waiting_per_part = 248;  // a power of two would share cache sets
    void flush(std::size_t part);

    PairCounter& counter_;
    int part_bits_;
    int group_bits_;
    std::vector<std::uint32_t> sizes_;
    Buffer<std::uint64_t> waiting_;
  };

  std::size_t part_count() const { return parts_.size(); }

  /// Visits a part's pairs by term and then by group, a few dozen at a time, and frees them. All of
  /// a term's pairs are in one part. Call it after the last `Feeder::flush`, for any number of
  /// parts at once.
  void drain(std::size_t part_number, const Visitor<std::span<const PairCount>>& visit);

 private:
  struct Part {
    Part(TempSpace& temp, const std::stop_token& stop) : store(temp, stop) {}

    std::mutex pairs_mutex;
    Buffer<std::uint64_t> pairs;
    std::mutex runs_mutex;
    RunStore store;
    std::vector<Run> runs;
  };

  void add(Part& part, std::span<const std::uint64_t> pairs);
  void spill(Part& part, Buffer<std::uint64_t> pairs) const;

  int part_bits_;
  int group_bits_;
  int packed_bits_;
  std::size_t part_capacity_;
  std::deque<Part> parts_;
};

}  // namespace tfidf
