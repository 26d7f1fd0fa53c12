#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "counts/run_store.hpp"

namespace tfidf {

/// Merges any number of runs within a fixed memory. When there are more than can be read at once,
/// groups of them are merged into parents, and so on, until one group is left at the top.
class RunTree {
 public:
  RunTree(std::vector<Run> leaves, RunStore& store, std::size_t memory);

  /// The sum of the leaves.
  TermWalk walk() const;

  /// Has `judge` decide each term of the sum, in order, and hands the verdicts down the tree.
  void distribute(const std::function<Verdict(const TermCount&)>& judge);

  const Run& leaf(std::size_t index) const { return levels_.front()[index]; }

  /// After `distribute`: the verdict on each of a leaf's terms, in order.
  ArrayReader<Verdict> verdicts(std::size_t leaf_index) const;

 private:
  std::span<const Run> children(std::size_t level, std::size_t parent) const;

  RunStore& store_;
  std::size_t fan_in_;
  std::vector<std::vector<Run>> levels_;        ///< leaves first
  std::vector<std::uint64_t> verdict_offsets_;  ///< by leaf
};

}  // namespace tfidf
