#include "pipeline/count_pass.hpp"

#include <deque>
#include <mutex>

namespace tfidf {
namespace {

/// Work that is done once, by whichever thread asks first. A second one waits for it.
class Once {
 public:
  explicit Once(std::function<void()> work) : work_(std::move(work)) {}

  void run() {
    const std::lock_guard lock(mutex_);
    if (work_) std::exchange(work_, nullptr)();
  }

 private:
  std::mutex mutex_;
  std::function<void()> work_;
};

struct ReduceLane : CountLane {
  Buffer<std::uint32_t> slots;
  Buffer<std::uint64_t> scratch;
  Spool::Scratch spool_scratch;
  std::shared_ptr<Once> reduction;
};

/// Gives each batch, in input order, its room in the table and its place in the spool. So a batch
/// reduces wholly into one epoch, and epochs follow each other in the spool.
class Reducer {
 public:
  Reducer(Monitor& monitor, Frequencies& frequencies, Spool* spool)
      : monitor_(monitor), frequencies_(frequencies), spool_(spool) {}

  void admit(ReduceLane& lane) {
    const auto terms = lane.counter.terms();
    const std::size_t cost = FrequencyTable::cost(terms.size(), lane.counter.long_bytes());
    if (!frequencies_.try_reserve(cost)) start_epoch(cost);

    Spool::Ticket ticket;
    if (spool_ != nullptr) {
      ticket =
          spool_->reserve(lane.counter.batch(), terms.size(), lane.place, frequencies_.epoch());
    }
    lane.reduction = std::make_shared<Once>([this, &lane, cost, ticket] {
      frequencies_.add(lane.counter.terms(), cost, lane.slots, lane.scratch);
      if (spool_ == nullptr) return;
      spool_->write(ticket, {lane.counter.batch(), lane.slots}, lane.spool_scratch);
    });
    while (!admitted_.empty() && admitted_.front().expired()) admitted_.pop_front();
    admitted_.push_back(lane.reduction);
  }

  static void reduce(ReduceLane& lane) {
    lane.reduction->run();
    lane.reduction.reset();
  }

 private:
  void start_epoch(std::size_t first_cost) {
    const StageTimer timer(monitor_, "spill");
    // Waiting for earlier batches could wait for this very thread, so it does their work.
    for (const auto& admitted : std::exchange(admitted_, {})) {
      if (const auto reduction = admitted.lock()) reduction->run();
    }
    frequencies_.end_epoch();
    if (!frequencies_.try_reserve(first_cost)) {
      fail("the terms of one document do not fit the budget; raise --memory");
    }
  }

  Monitor& monitor_;
  Frequencies& frequencies_;
  Spool* spool_;
  std::deque<std::weak_ptr<Once>> admitted_;
};

}  // namespace

void run_count_pass(const Task& task, const MemoryPlan& plan, Feed& feed, Frequencies& frequencies,
                    Spool* spool) {
  Reducer reducer(task.monitor, frequencies, spool);
  Flow<ReduceLane>(task.monitor, task.stop, plan.lanes)
      .source("read", [&](ReduceLane& lane, bool /*alone*/) { return feed.read(lane); })
      .parallel("count", [&](ReduceLane& lane) { feed.count(lane); })
      .ordered("number",
               [&](ReduceLane& lane) {
                 feed.number(lane);
                 reducer.admit(lane);
               })
      .parallel("reduce", Reducer::reduce)
      .run();
  task.monitor.stage("wait for locks", true).busy_nanoseconds += frequencies.waited_nanoseconds();

  task.monitor.phase = Phase::merging;
  const StageTimer timer(task.monitor, "merge");
  frequencies.end_counting();
}

}  // namespace tfidf
