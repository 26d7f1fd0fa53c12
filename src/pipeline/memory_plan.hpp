#pragma once

#include <cstddef>

#include "input/reader.hpp"
#include "pipeline/graphs/flow_graph.hpp"
#include "pipeline/job.hpp"

namespace tfidf {

/// The budget, divided once. Each part keeps to its share, so no part needs to ask another.
struct MemoryPlan {
  ReadLimits read;
  LaneLimits lanes;
  std::size_t lanes_bytes = 0;        ///< all batches in flight, or one large batch alone
  std::size_t output_lane_bytes = 0;  ///< the part of a lane that holds formatted rows
  std::size_t table_bytes = 0;        ///< the frequency table, a merge, or a loaded model
  std::size_t spool_bytes = 0;        ///< the spool; in one pass, the writer
  std::size_t sorter_bytes = 0;       ///< with groups: the records being sorted
  std::size_t group_bytes = 0;        ///< with groups: their keys, then one group's counts
  std::size_t reserved_bytes = 0;     ///< for an analysis to use as it likes

  /// What is sure to be free after the first pass. Whether an analysis fits must be decided by
  /// this, since the rest of a corpus's spare memory depends on where its batches were cut.
  std::size_t assured_bytes() const { return reserved_bytes + read.record_bytes + sorter_bytes; }

  /// `Lane::units` for a batch of so much text.
  std::size_t units_for(std::uint64_t bytes) const {
    return std::max<std::uint64_t>((bytes + read.batch_bytes * 7 / 8) / read.batch_bytes, 1);
  }

  /// What the counts of a batch of so much text may occupy.
  std::size_t counts_bytes(std::size_t text_bytes) const;

  /// What the counts of one document may occupy. Like every share, it is the same at any number of
  /// threads.
  std::size_t document_bytes(std::size_t text_bytes) const;
};

/// The threads that a run uses: those asked for, as far as the budget and the system allow.
unsigned affordable_threads(const Resources& resources);

/// What a plan depends on beside the settings.
struct JobTraits {
  std::size_t rules_bytes = 0;  ///< what the compiled term rules occupy
  bool one_pass = false;        ///< a lane holds a batch's counts and its output at once
  InputNeeds input;
  unsigned reserved_percent = 0;  ///< of what is free, for `MemoryPlan::reserved_bytes`
};

MemoryPlan plan_memory(const Job& job, const JobTraits& traits = {});

}  // namespace tfidf
