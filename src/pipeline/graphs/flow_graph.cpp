#include "pipeline/graphs/flow_graph.hpp"

#include <oneapi/tbb/flow_graph.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <exception>
#include <limits>
#include <mutex>
#include <utility>

#include "support/error.hpp"

namespace tfidf {
namespace {

namespace flow = tbb::flow;

/// The failure of the earliest batch.
class FirstFailure {
 public:
  /// Does the work of a batch, unless that batch or an earlier one has failed.
  template <class Work>
  void attempt(std::size_t sequence, const std::stop_token& stop, Work work) {
    if (2 * sequence >= rank_) return;
    try {
      check_stop(stop);
      work();
    } catch (...) {
      keep(2 * sequence, std::current_exception());
    }
  }

  /// Lets this batch finish, and no later one.
  void fail_after(std::size_t sequence, std::exception_ptr error) {
    keep(2 * sequence + 1, std::move(error));
  }

  bool happened() const { return rank_ != none; }
  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  void keep(std::size_t rank, std::exception_ptr error) {
    const std::lock_guard lock(mutex_);
    if (rank >= rank_) return;
    rank_ = rank;
    error_ = std::move(error);
  }

  static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();
  std::atomic<std::size_t> rank_ = none;  ///< twice the batch's number, and 1 more if it may finish
  std::mutex mutex_;
  std::exception_ptr error_;
};

/// Owns the lanes, and sends out as many as the limits allow. It does the work of an `input_node`
/// and a `limiter_node`, which can only count, and which would keep a thread in an idle read while
/// finished rows wait for it.
class Admission {
 public:
  Admission(const FlowPlan& plan, FirstFailure& failure) : plan_(plan), failure_(failure) {}

  void take_back(Lane* lane) {
    ++returned_;
    // After a failure, work that was skipped may still point at a lane.
    if (lane->held_units > plan_.limits.units / plan_.limits.lanes && !failure_.happened()) {
      return destroy(lane);
    }
    idle_.push_back(lane);
  }

  void send_all(flow::receiver<Lane*>& first_stage) {
    for (bool more = true; more && !failure_.happened();) {
      failure_.attempt(sent_, plan_.stop, [&] { more = send_one(first_stage); });
    }
  }

  /// A graph that loses a message returns as if it had finished.
  void check_complete() const {
    if (!ended_ || returned_ != sent_) {
      fail("internal error: the pipeline stalled after {} of {} batches", returned_, sent_);
    }
  }

 private:
  bool alone() const { return returned_ == sent_; }

  std::size_t held_units() const {
    std::size_t units = 0;
    for (const auto& lane : lanes_) units += lane->held_units;
    return units;
  }

  void destroy(Lane* lane) {
    std::erase_if(lanes_, [&](const auto& owned) { return owned.get() == lane; });
  }

  /// False when it has to wait for a lane to come back.
  bool send_one(flow::receiver<Lane*>& first_stage) {
    if (filled_ == nullptr) {
      if (ended_ || !have_idle_lane()) return false;
      const Cut cut = plan_.source(*idle_.back(), alone());
      ended_ = cut == Cut::end;
      if (cut != Cut::ready) return cut == Cut::idle && alone();
      filled_ = idle_.back();
      idle_.pop_back();
      filled_->held_units = std::max(filled_->held_units, filled_->units);
    }
    while (held_units() > plan_.limits.units && !idle_.empty()) {
      destroy(idle_.back());
      idle_.pop_back();
    }
    if (held_units() > plan_.limits.units && !alone()) return false;
    filled_->sequence = sent_++;
    first_stage.try_put(std::exchange(filled_, nullptr));
    return true;
  }

  bool have_idle_lane() {
    if (idle_.empty() && lanes_.size() < plan_.limits.lanes && held_units() < plan_.limits.units) {
      idle_.push_back(lanes_.emplace_back(plan_.make_lane()).get());
    }
    return !idle_.empty();
  }

  const FlowPlan& plan_;
  FirstFailure& failure_;
  std::vector<std::unique_ptr<Lane>> lanes_;
  std::vector<Lane*> idle_;
  Lane* filled_ = nullptr;  ///< read, and waiting for room
  std::size_t sent_ = 0;
  std::size_t returned_ = 0;
  bool ended_ = false;
};

}  // namespace

void run_flow(const FlowPlan& plan) {
  FirstFailure failure;
  Admission admission(plan, failure);
  flow::graph graph;

  std::deque<flow::function_node<Lane*, Lane*>> stages;
  std::deque<flow::sequencer_node<Lane*>> sequencers;
  for (const FlowStage& stage : plan.stages) {
    const auto work = [&plan, &failure, &stage](Lane* lane) {
      const StageTimer timer(plan.monitor, stage.account);
      failure.attempt(lane->sequence, plan.stop, [&] { stage.work(*lane); });
      if (lane->fault) failure.fail_after(lane->sequence, std::exchange(lane->fault, nullptr));
      return lane;
    };
    flow::sender<Lane*>* previous = stages.empty() ? nullptr : &stages.back();
    if (stage.account.serial && previous != nullptr) {
      sequencers.emplace_back(graph, [](Lane* lane) { return lane->sequence; });
      flow::make_edge(*std::exchange(previous, &sequencers.back()), sequencers.back());
    }
    stages.emplace_back(graph, stage.account.serial ? flow::serial : flow::unlimited, work);
    if (previous != nullptr) flow::make_edge(*previous, stages.back());
  }

  flow::function_node<Lane*> source(graph, flow::serial, [&](Lane* returned) {
    const StageTimer timer(plan.monitor, *plan.source_account);
    if (returned != nullptr) admission.take_back(returned);
    admission.send_all(stages.front());
  });
  flow::make_edge(stages.back(), source);

  try {
    // The calling thread runs stages while it waits, and they keep their own accounts.
    const StageTimer timer(plan.monitor, plan.monitor.stage("schedule", false));
    source.try_put(nullptr);
    graph.wait_for_all();
  } catch (...) {
    // oneTBB itself has failed, for lack of a thread or of memory. The graph's destructor would
    // wait for its tasks only after the nodes that they use are gone.
    graph.cancel();
    graph.wait_for_all();
    throw;
  }
  failure.rethrow();
  admission.check_complete();
}

}  // namespace tfidf
