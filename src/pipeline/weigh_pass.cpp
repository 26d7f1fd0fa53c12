#include "pipeline/weigh_pass.hpp"

#include "pipeline/row_output.hpp"

namespace tfidf {
namespace {

struct ReplayLane : Lane {
  Spool::Ticket ticket;
  std::span<const Entry> entries;
  Spool::Scratch scratch;
  std::uint64_t documents = 0;
  RowOutput output;
};

/// Hands out the spool's batches, each with the entries of its epoch.
class Replay {
 public:
  Replay(const MemoryPlan& plan, Spool& spool, Frequencies& frequencies)
      : plan_(plan), spool_(spool), frequencies_(frequencies), next_(spool.next(std::nullopt)) {}

  Cut fill(ReplayLane& lane, bool alone) {
    if (!next_) return Cut::end;
    if (epoch_ != next_->epoch) {
      if (!alone) return Cut::idle;  // batches in flight still use the last epoch
      epoch_ = next_->epoch;
      entries_ = frequencies_.load(next_->epoch);
    }
    lane.ticket = *next_;
    lane.entries = entries_;
    // A group's batch can stand for far more text than its last part had, so its size counts too.
    const std::uint64_t block_bytes = next_->end - next_->offset;
    lane.units = std::max(plan_.units_for(next_->place.input_bytes),
                          block_bytes * 3 / plan_.output_lane_bytes);
    next_ = spool_.next(next_);
    return Cut::ready;
  }

 private:
  const MemoryPlan& plan_;
  Spool& spool_;
  Frequencies& frequencies_;
  std::optional<Spool::Ticket> next_;
  std::optional<std::uint64_t> epoch_;
  std::span<const Entry> entries_;
};

void gather_terms(std::span<const std::uint32_t> slots, std::span<const Entry> entries,
                  const Weigher& weigher, std::span<BatchTerm> terms) {
  constexpr std::size_t look_ahead = 24;
  for (std::size_t id = 0; id < slots.size(); ++id) {
    __builtin_prefetch(&entries[slots[std::min(id + look_ahead, slots.size() - 1)]]);
    const Entry& entry = entries[slots[id]];
    terms[id] = {entry.key, weigher.idf(entry.df), entry.column};
  }
}

}  // namespace

void run_weigh_pass(const Task& task, const TextInput& input, Spool& spool,
                    Frequencies& frequencies, const Weigher& weigher, RowWriter& writer) {
  Monitor& monitor = task.monitor;
  Replay replay(input.plan(), spool, frequencies);
  const auto weigh = [&](ReplayLane& lane) {
    const auto [batch, slots] = spool.read(lane.ticket, lane.scratch);
    const BatchPlace& place = lane.ticket.place;
    gather_terms(slots, lane.entries, weigher,
                 lane.output.rows.start(batch, place, slots.size(), weigher, input.file_of(place)));
    lane.documents = batch.documents.size();
    lane.output.prepare(writer);
  };
  const auto write = [&](ReplayLane& lane) {
    lane.output.commit(monitor);
    monitor.bytes_done += lane.ticket.place.input_bytes;
    monitor.documents_done += lane.documents;
  };
  Flow<ReplayLane>(monitor, task.stop, input.plan().lanes)
      .source("replay", [&](ReplayLane& lane, bool alone) { return replay.fill(lane, alone); })
      .parallel("weigh and format", weigh)
      .ordered("write", write)
      .run();
}

}  // namespace tfidf
