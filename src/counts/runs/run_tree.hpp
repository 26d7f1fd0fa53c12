#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "counts/runs/run_store.hpp"

namespace tfidf {

/// Merges any number of runs within a fixed amount of memory. The given runs are the leaves of a
/// tree. If there are too many to read at once, groups of them are merged into parent runs, level
/// by level, until the top level is small enough.
class RunTree {
 public:
  RunTree(std::vector<Run> leaves, RunStore& store, std::size_t memory);

  /// Walks over every term in byte order, with its counts added up over all leaves.
  TermWalk walk() const;

  /// Calls `assign` for each term of `walk()`, in order, and records the result for every leaf that
  /// contains the term.
  void distribute(const std::function<TermColumn(const TermCount&)>& assign);

  const Run& leaf(std::size_t index) const { return levels_.front()[index]; }

  /// Reads what `distribute` recorded for each of a leaf's terms, in the leaf's order.
  ArrayReader<TermColumn> columns(std::size_t leaf_index) const;

 private:
  std::span<const Run> children(std::size_t level, std::size_t parent) const;

  RunStore& store_;
  std::size_t fan_in_;
  std::vector<std::vector<Run>> levels_;       ///< leaves first
  std::vector<std::uint64_t> column_offsets_;  ///< where each leaf's columns start in the file
};

}  // namespace tfidf
