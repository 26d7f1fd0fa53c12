// flow_graph.cpp turns each of these lists of stages into oneTBB nodes and edges.
#include "pipeline/graphs/graphs.hpp"

#include <exception>

#include "pipeline/feed.hpp"
#include "pipeline/graphs/flow_graph.hpp"
#include "pipeline/record_slicer.hpp"
#include "pipeline/reducer.hpp"
#include "pipeline/replay.hpp"

namespace tfidf {
namespace {

/// The part of a lane that turns a counted batch into rows for a consumer.
struct RowOutput {
  WeighedBatch rows;
  std::unique_ptr<RowLane> consumer;

  void prepare(const RowStages& stages) {
    if (!consumer) consumer = stages.make_lane();
    consumer->prepare(rows);
  }

  void commit(Monitor& monitor) {
    consumer->commit(rows);
    monitor.weights += rows.cell_count();
  }
};

struct FedLane : Lane {
  std::unique_ptr<CountLane> counts;

  Cut read(Feed& feed) {
    if (!counts) counts = feed.make_lane();
    return feed.read(*counts, units);
  }
};

struct ReduceLane : FedLane {
  std::shared_ptr<Reducer::Reduction> reduction;

  /// Only the last slice of a batch is left for the parallel stage to reduce.
  void number(Feed& feed, Reducer& reducer) {
    for (feed.number(*counts);; feed.count_next_slice(*counts)) {
      if (counts->fault) std::rethrow_exception(counts->fault);
      reducer.admit(*counts, reduction);
      if (!counts->has_more_slices()) return;
      reducer.reduce(*reduction);
    }
  }
};

struct ReplayLane : Lane {
  Replay::Batch batch;
  RowOutput output;
};

struct TransformLane : FedLane {
  RowOutput output;
};

struct ParseLane final : Lane, RecordSink {
  RawBatch raw;
  RecordSlicer slicer;
  std::unique_ptr<ScanLane> consumer;

  void add(const Record& record) override {
    if (slicer.admit(record)) consumer->add(record);
  }

  void commit(Reader& reader) {
    const InputPlace place = reader.next_place(raw);
    slicer.set_place(place);
    fault = error_of([&] { reader.settle(raw); });
    consumer->commit(place);
    while (slicer.has_more()) {
      consumer->start();
      const auto consume = [this](const Record& record) { consumer->add(record); };
      if (const auto error = error_of([&] { slicer.next_slice(consume); })) fault = error;
      consumer->commit(place);
    }
  }
};

}  // namespace

void run_count_graph(Job& job, const MemoryPlan& plan, Feed& feed, Reducer& reducer) {
  FlowGraph<ReduceLane>(job.monitor, job.stop, plan.lanes)
      .source("read", [&](ReduceLane& lane, bool /*alone*/) { return lane.read(feed); })
      .parallel("count", [&](ReduceLane& lane) { feed.count(*lane.counts); })
      .ordered("number", [&](ReduceLane& lane) { lane.number(feed, reducer); })
      .parallel("reduce", [&](ReduceLane& lane) { reducer.reduce(*lane.reduction); })
      .run();
}

void run_replay_graph(Job& job, const MemoryPlan& plan, Replay& replay, const RowStages& stages) {
  FlowGraph<ReplayLane>(job.monitor, job.stop, plan.lanes)
      .source("replay", [&](ReplayLane& lane,
                            bool alone) { return replay.next(lane.batch, lane.units, alone); })
      .parallel(stages.prepare_name,
                [&](ReplayLane& lane) {
                  replay.start_rows(lane.batch, lane.output.rows);
                  lane.output.prepare(stages);
                })
      .ordered(stages.commit_name,
               [&](ReplayLane& lane) {
                 lane.output.commit(job.monitor);
                 job.monitor.bytes_done += lane.batch.ticket.place.input_bytes;
                 job.monitor.documents_done += lane.batch.ticket.documents;
               })
      .run();
}

void run_transform_graph(Job& job, const MemoryPlan& plan, Feed& feed, const StartRows& start_rows,
                         const RowStages& stages) {
  const auto prepare = [&](TransformLane& lane) {
    start_rows(*lane.counts, lane.output.rows);
    lane.output.prepare(stages);
  };
  const auto commit = [&](TransformLane& lane) {
    lane.output.commit(job.monitor);
    while (lane.counts->has_more_slices()) {
      feed.count_next_slice(*lane.counts);
      prepare(lane);
      lane.output.commit(job.monitor);
    }
    if (lane.counts->fault) std::rethrow_exception(lane.counts->fault);
  };
  FlowGraph<TransformLane>(job.monitor, job.stop, plan.lanes)
      .source("read", [&](TransformLane& lane, bool /*alone*/) { return lane.read(feed); })
      .parallel("count", [&](TransformLane& lane) { feed.count(*lane.counts); })
      .ordered("number",
               [&](TransformLane& lane) {
                 feed.number(*lane.counts);
                 lane.fault = lane.counts->fault;
               })
      .parallel(stages.prepare_name, prepare)
      .ordered(stages.commit_name, commit)
      .run();
}

void run_scan_graph(Job& job, const MemoryPlan& plan, Reader& reader, const ScanStages& stages) {
  job.monitor.bytes_total = reader.total_bytes().value_or(0);
  job.monitor.phase = Phase::counting;
  FlowGraph<ParseLane>(job.monitor, job.stop, plan.lanes)
      .source("read",
              [&](ParseLane& lane, bool /*alone*/) {
                const Cut cut = reader.cut(lane.raw);
                lane.units = plan.units_for(lane.raw.size());
                return cut;
              })
      .parallel(stages.parse_name,
                [&](ParseLane& lane) {
                  if (!lane.consumer) lane.consumer = stages.make_lane();
                  lane.consumer->start();
                  lane.slicer.start(job, plan, lane.raw.size());
                  lane.raw.parse(lane);
                })
      .ordered(stages.commit_name,
               [&](ParseLane& lane) {
                 lane.commit(reader);
                 job.monitor.bytes_done = reader.bytes_read();
               })
      .run();
  reader.finish();
  job.monitor.input_bytes = reader.bytes_read();
  job.monitor.first_source_size = reader.first_source_size();
}

}  // namespace tfidf
