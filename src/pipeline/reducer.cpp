#include "pipeline/reducer.hpp"

#include <utility>

namespace tfidf {

void Reducer::admit(const CountLane& lane, std::shared_ptr<Reduction>& reduction) {
  if (!reduction) {
    reduction = std::make_shared<Reduction>();
    std::erase_if(reductions_, [](const auto& known) { return known.expired(); });
    reductions_.push_back(reduction);
  }
  const std::size_t terms = lane.counter.terms().size();
  const std::size_t cost = FrequencyTable::cost(terms, lane.counter.long_bytes());
  if (!frequencies_.try_reserve(cost)) start_epoch(cost);
  if (spool_ != nullptr) {
    reduction->ticket_ = spool_->reserve(lane.batch(), terms, lane.place, frequencies_.epoch());
  }
  reduction->cost_ = cost;
  reduction->pending_ = &lane;
}

void Reducer::reduce(Reduction& reduction) {
  const std::lock_guard lock(reduction.mutex_);
  const CountLane* const lane = std::exchange(reduction.pending_, nullptr);
  if (lane == nullptr) return;
  frequencies_.add(lane->counter.terms(), reduction.cost_, reduction.slots_, reduction.scratch_);
  if (spool_ == nullptr) return;
  spool_->write(reduction.ticket_, {lane->batch(), reduction.slots_}, reduction.spool_scratch_);
}

void Reducer::start_epoch(std::size_t first_cost) {
  const StageTimer timer(monitor_, "spill");
  // The table can be written out only when every admitted batch is in it. Those that no thread has
  // started may be queued behind this very thread, so it reduces them itself instead of waiting.
  for (const auto& known : reductions_) {
    if (const auto reduction = known.lock()) reduce(*reduction);
  }
  frequencies_.end_epoch();
  if (!frequencies_.try_reserve(first_cost)) {
    fail("the terms of one document do not fit the budget; raise --memory");
  }
}

}  // namespace tfidf
