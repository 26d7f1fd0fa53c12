// A pipeline as a list of stages, run as a oneTBB flow graph.
//
// The message is a *lane*: the buffers that carry one batch through the stages, and then return
// to the source for another. The source admits batches by count and by size, which bounds the
// memory in flight. A failure is remembered with its batch's number. Later batches then skip their
// work, and the earliest failure is thrown, so that the error does not depend on timing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <stop_token>
#include <string_view>
#include <vector>

#include "input/reader.hpp"
#include "support/monitor.hpp"

namespace tfidf {

struct Lane {
  virtual ~Lane() = default;

  /// The memory that its batch needs, where a batch of the usual size is 1. The source sets it.
  std::size_t units = 1;

  /// A stage sets this where the batch is good up to a fault. The batch then still goes through
  /// the remaining stages, as the last one, and the run fails with this.
  std::exception_ptr fault;

  // Only the graph uses these.
  std::size_t sequence = 0;
  std::size_t held_units = 1;  ///< buffers do not shrink, so this is the most it has needed
};

struct LaneLimits {
  std::size_t lanes = 1;
  std::size_t units = 1;  ///< of all lanes together; a batch that needs more runs alone
};

struct FlowStage {
  Stage& account;
  std::function<void(Lane&)> work;
};

struct FlowPlan {
  Monitor& monitor;
  std::stop_token stop;
  LaneLimits limits;
  std::function<std::unique_ptr<Lane>()> make_lane;
  Stage* source_account = nullptr;
  std::function<Cut(Lane&, bool alone)> source;
  std::vector<FlowStage> stages;
};

/// Runs in the current task arena, until the source ends or something fails.
void run_flow(const FlowPlan& plan);

/// Builds a `FlowPlan` whose lanes are of type `L`. Stage names are literals.
template <class L>
class FlowGraph {
 public:
  FlowGraph(Monitor& monitor, std::stop_token stop, LaneLimits limits)
      : plan_{monitor, std::move(stop), limits, [] { return std::make_unique<L>(); }} {}

  /// Fills lanes, one at a time; `alone` says that no other is in flight. After `idle`, it is asked
  /// again when a lane comes back, or at once if it was alone.
  FlowGraph& source(std::string_view name, std::function<Cut(L&, bool alone)> fill) {
    plan_.source_account = &plan_.monitor.stage(name, true);
    plan_.source = [fill = std::move(fill)](Lane& lane, bool alone) {
      return fill(static_cast<L&>(lane), alone);
    };
    return *this;
  }

  FlowGraph& parallel(std::string_view name, std::function<void(L&)> work) {
    return add(name, false, std::move(work));
  }

  /// One lane at a time, in the order of the source.
  FlowGraph& ordered(std::string_view name, std::function<void(L&)> work) {
    return add(name, true, std::move(work));
  }

  void run() const { run_flow(plan_); }

 private:
  FlowGraph& add(std::string_view name, bool serial, std::function<void(L&)> work) {
    plan_.stages.push_back({plan_.monitor.stage(name, serial),
                            [work = std::move(work)](Lane& lane) { work(static_cast<L&>(lane)); }});
    return *this;
  }

  FlowPlan plan_;
};

}  // namespace tfidf
