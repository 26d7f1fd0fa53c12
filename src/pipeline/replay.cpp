#include "pipeline/replay.hpp"

#include <algorithm>

#include "support/prefetch.hpp"

namespace tfidf {

Replay::Replay(const MemoryPlan& plan, Spool& spool, Frequencies& frequencies,
               const Weigher& weigher, const GivenWeights* given)
    : plan_(plan),
      spool_(spool),
      frequencies_(frequencies),
      weigher_(given != nullptr ? given->weigher : weigher),
      given_(given),
      next_(spool.next(std::nullopt)) {}

Cut Replay::next(Batch& batch, std::size_t& units, bool alone) {
  if (!next_) return Cut::end;
  if (epoch_ != next_->epoch) {
    if (!alone) return Cut::idle;  // batches in flight still use the last epoch
    epoch_ = next_->epoch;
    entries_ = frequencies_.load(next_->epoch);
  }
  batch.ticket = *next_;
  batch.entries = entries_;
  // A group's batch can stand for far more text than its last part had, so its size counts too.
  const std::uint64_t spooled_bytes = next_->end - next_->offset;
  units = std::max(plan_.units_for(next_->place.input_bytes),
                   spooled_bytes * 3 / plan_.output_lane_bytes);
  next_ = spool_.next(next_);
  return Cut::ready;
}

void Replay::start_rows(Batch& batch, WeighedBatch& rows) const {
  // Each term takes so little work that a fetch from main memory must start this far ahead.
  constexpr std::size_t look_ahead = 128;
  const auto [counted, slots] = spool_.read(batch.ticket, batch.scratch);
  const std::span<const Entry> entries = batch.entries;
  const Weigher& weigher = weigher_;
  const auto df_of = [entry = entries.data(), slot = slots.data()](std::uint32_t id) {
    return entry[slot[id]].df;
  };
  const std::span<BatchTerm> terms =
      rows.start(counted, batch.ticket.place, slots.size(), weigher, df_of);
  for (std::size_t id = 0; id < slots.size(); ++id) {
    fetch_ahead(&entries[slots[std::min(id + look_ahead, slots.size() - 1)]]);
    const Entry& entry = entries[slots[id]];
    terms[id] = {entry.key, weigher.idf(entry.df), entry.column};
  }
  if (given_ != nullptr) given_->place(terms);
}

}  // namespace tfidf
