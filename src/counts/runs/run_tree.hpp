#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "counts/runs/run_store.hpp"

namespace tfidf {

/// Merges any number of runs within a fixed memory. When there are more than can be read at once,
/// groups of them are merged into parents, and so on, until one group is left at the top.
class RunTree {
 public:
  RunTree(std::vector<Run> leaves, RunStore& store, std::size_t memory);

  /// The sum of the leaves.
  TermWalk walk() const;

  /// Has `assign` decide each term of the sum, in order, and hands the columns down the tree.
  void distribute(const std::function<TermColumn(const TermCount&)>& assign);

  const Run& leaf(std::size_t index) const { return levels_.front()[index]; }

  /// After `distribute`: the column on each of a leaf's terms, in order.
  ArrayReader<TermColumn> columns(std::size_t leaf_index) const;

 private:
  std::span<const Run> children(std::size_t level, std::size_t parent) const;

  RunStore& store_;
  std::size_t fan_in_;
  std::vector<std::vector<Run>> levels_;       ///< leaves first
  std::vector<std::uint64_t> column_offsets_;  ///< by leaf
};

}  // namespace tfidf
