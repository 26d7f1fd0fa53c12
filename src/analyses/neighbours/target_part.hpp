#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "analyses/neighbours/index/accumulator.hpp"
#include "analyses/neighbours/index/open_table.hpp"
#include "analyses/neighbours/index/packed_index.hpp"
#include "analyses/neighbours/index/probe.hpp"
#include "analyses/neighbours/pair_runs.hpp"
#include "analyses/neighbours/vectors/vector_corpus.hpp"
#include "support/top_k.hpp"

namespace tfidf::neighbours {

/// As many consecutive documents as fit in memory, ready to be searched for neighbours. Equal
/// vectors are indexed once, so that a heap of retweets costs a search no more than one tweet.
class TargetPart {
 public:
  /// Each search finds up to `count` neighbours that reach `threshold`.
  TargetPart(const VectorCorpus& corpus, std::uint64_t count, double threshold);

  /// Returns false, and adds nothing, if the part is full. The first vector is always added.
  bool add(UnitVector vector);

  /// Call this after the last `add`.
  void finish();

 private:
  friend class NeighbourFinder;

  /// A later document with the same vector. They form a chain in input order.
  struct Copy {
    DocumentRow document;
    std::uint32_t next;  ///< 0 after the last
  };
  struct Chain {
    std::uint32_t first;  ///< 0 if there are no copies
    std::uint32_t last;
    std::uint32_t size;
  };
  struct KnownVector {
    std::uint32_t key;     ///< its hash
    std::uint32_t number;  ///< among `vectors_`, plus 1

    bool empty() const { return number == 0; }
  };

  /// Whether one more document fits, with the index and what the workers need to search it.
  bool has_room(std::size_t vector_bytes, std::size_t postings) const;

  SearchPlan plan_;
  std::size_t list_count_;
  bool accumulates_;  ///< whether it is searched with an `Accumulator`
  std::uint64_t count_;
  double threshold_;
  HeldVectors vectors_;
  OpenTable<KnownVector> known_;
  Buffer<Chain> chains_;  ///< for each vector
  Buffer<Copy> copies_{1};
  std::size_t posting_count_ = 0;
  std::optional<PackedIndex> index_;
};

struct IsBetterPair {
  bool operator()(const Pair& a, const Pair& b) const {
    return a.score != b.score ? a.score > b.score : a.other < b.other;
  }
};

/// Searches a part. Each thread has its own.
class NeighbourFinder {
 public:
  explicit NeighbourFinder(const TargetPart& part);

  /// The best neighbours in order, never the document itself. Valid until the next call.
  std::span<const Pair> find(UnitVector query);

 private:
  void accumulate();
  void scan(std::span<const Posting> postings);

  /// Returns false if the vector had been marked already.
  bool mark_scored(std::uint32_t vector);
  void consider(std::uint32_t number);

  /// Returns false if the document is not among the best, so that no later copy can be.
  bool offer(DocumentRow other, double score);

  Probe probe_;
  const TargetPart& part_;
  DocumentRow document_ = 0;
  TopK<Pair, IsBetterPair{}, Buffer<Pair>> best_;
  std::vector<std::uint64_t> scored_;  ///< a bit for each vector
  std::vector<std::uint32_t> marked_words_;
  std::optional<Accumulator> accumulator_;
};

}  // namespace tfidf::neighbours
