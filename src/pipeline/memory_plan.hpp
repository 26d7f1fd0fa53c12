#pragma once

#include <cstddef>

#include "input/reader.hpp"
#include "pipeline/graphs/flow_graph.hpp"
#include "pipeline/job.hpp"
#include "support/budget.hpp"

namespace tfidf {

/// The first division of a run's budget. It does not depend on the number of threads, except in how
/// `lanes_bytes` is spread over the lanes.
struct MemoryPlan {
  ReadLimits read;
  LaneLimits lanes;
  std::size_t lanes_bytes = 0;        ///< all batches in flight, or one large batch alone
  std::size_t output_lane_bytes = 0;  ///< the part of a lane that holds formatted rows
  Budget table;                       ///< the frequency table, a merge, or a loaded model
  Budget spool;                       ///< the spool; in one pass, the writer
  Budget sorter;                      ///< with groups: the records being sorted
  Budget groups;                      ///< with groups: their keys, then one group's counts
  Budget reserved;                    ///< for an analysis to use as it likes

  /// What is sure to be free after the first pass. More may be, depending on where batches were
  /// cut, so an analysis that can refuse a job for lack of memory must decide by this.
  Budget assured() const { return reserved + read.record_bytes + sorter; }

  /// What is free once the counts are gone too.
  Budget whole() const { return lanes_bytes + table + spool + assured(); }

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
  unsigned reserved_percent = 0;  ///< of what is free, for `MemoryPlan::reserved`
};

MemoryPlan plan_memory(const Job& job, const JobTraits& traits = {});

}  // namespace tfidf
