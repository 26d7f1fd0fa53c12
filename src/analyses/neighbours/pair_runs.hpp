#pragma once

#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "analyses/neighbours/vectors/unit_vector.hpp"
#include "support/storage/kway_merge.hpp"
#include "support/storage/spill_array.hpp"
#include "support/walk.hpp"

namespace tfidf::neighbours {

struct Pair {
  DocumentRow document;
  DocumentRow other;
  double score;

  /// Pairs are ordered by document, then best first, then by the other document.
  auto key() const { return std::tuple(document, -score, other); }
};

/// Any number of pairs. Each pass over the vectors adds one ordered *run*, and reading merges them.
class PairRuns {
 public:
  /// Where some consecutive pairs of a run lie.
  struct Extent {
    std::uint64_t begin;
    std::uint64_t end;
  };

  /// Reads one run, as a source of `KWayMerge`.
  class Cursor {
   public:
    Cursor(const PairRuns& runs, Extent run, std::size_t window_bytes);
    bool next();
    auto key() const { return pair_.key(); }
    const Pair& pair() const { return pair_; }

   private:
    ArrayReader<Extent> extents_;
    ArrayReader<Pair> pairs_;
    Pair pair_{};
  };

  PairRuns(Budget memory, TempSpace& temp);

  /// Stores pairs, which belong to no run yet. Thread-safe.
  Extent store(std::span<const Pair> pairs);

  /// Appends stored pairs to the current run.
  void extend_run(std::span<const Extent> extents);
  void end_run();

  /// One range of `extents_` from each run. It holds all the pairs of the documents that it has.
  using Section = std::vector<Extent>;

  /// Cuts the pairs into sections, in order. A section ends with the first stored extent that
  /// brings it to this many `pairs`, so a document's pairs must have been stored together. Several
  /// runs are not cut, but make one section.
  void for_each_section(std::uint64_t pairs, const Visitor<Section>& visit) const;

  KWayMerge<Cursor> merged(const Section& section) const;

 private:
  Budget memory_;
  SpillBuffer extents_;
  SpillBuffer pairs_;
  std::vector<Extent> runs_;  ///< ranges of `extents_`
};

}  // namespace tfidf::neighbours
