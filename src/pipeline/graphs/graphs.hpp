// The flow graphs. Every job is one or more of these four. Stages in brackets run in parallel; the
// others take one batch at a time, in input order.
//
//     count       read ─ [count] ─ number ─ [reduce]
//     replay      replay ─ [weigh and prepare] ─ commit
//     transform   read ─ [count] ─ number ─ [look up, weigh and prepare] ─ commit
//     scan        read ─ [parse] ─ commit
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>

#include "input/reader.hpp"
#include "pipeline/job.hpp"
#include "pipeline/memory_plan.hpp"
#include "weights/row.hpp"

namespace tfidf {

struct CountLane;
class Feed;
class Reducer;
class Replay;
class WeighedBatch;

/// Finds the column and the idf of each term that a lane has counted, and starts the rows on them.
/// Thread-safe.
using StartRows = std::function<void(CountLane&, WeighedBatch&)>;

/// The last two stages of a graph that gives rows. The names are literals, which --stats shows.
struct RowStages {
  std::function<std::unique_ptr<RowLane>()> make_lane;  ///< thread-safe
  std::string_view prepare_name = "weigh and format";
  std::string_view commit_name = "write";
};

/// Takes records from the scan graph, one batch at a time. Each lane of the graph has its own.
class ScanLane : public RecordSink {
 public:
  virtual ~ScanLane() = default;

  /// A batch begins, whose records then go to `add`. Lanes do this at the same time.
  virtual void start() = 0;

  /// Follows the last record, one lane at a time, in input order. A batch that ends in a fault is
  /// committed too, so an `add` that throws must leave the earlier records usable. A batch that
  /// outgrows its memory comes in several rounds of `start` and `commit`, with the same place.
  virtual void commit(const InputPlace& place) = 0;
};

/// The last two stages of the scan graph, named as in `RowStages`.
struct ScanStages {
  std::function<std::unique_ptr<ScanLane>()> make_lane;  ///< thread-safe
  std::string_view parse_name;
  std::string_view commit_name;
};

/// The first pass: counts terms for each document, and reduces them to document frequencies.
void run_count_graph(Job& job, const MemoryPlan& plan, Feed& feed, Reducer& reducer);

/// The second pass: weighs the spooled documents, and gives their rows as they finish.
void run_replay_graph(Job& job, const MemoryPlan& plan, Replay& replay, const RowStages& stages);

/// Both passes in one, with columns and idf that are known beforehand.
void run_transform_graph(Job& job, const MemoryPlan& plan, Feed& feed, const StartRows& start_rows,
                         const RowStages& stages);

/// Gives all of the reader's records, without counting them, and then finishes the reader.
void run_scan_graph(Job& job, const MemoryPlan& plan, Reader& reader, const ScanStages& stages);

}  // namespace tfidf
