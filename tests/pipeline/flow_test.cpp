#include "pipeline/graphs/flow_graph.hpp"

#include <atomic>
#include <chrono>
#include <numeric>
#include <thread>

#include "helpers/catch.hpp"

namespace tfidf::testing {
namespace {

struct NumberLane : Lane {
  int number = 0;
};

/// A flow of the numbers below 200, in which every twentieth is too large to share the graph.
FlowGraph<NumberLane> flow_of_numbers(Monitor& monitor) {
  FlowGraph<NumberLane> flow(monitor, {}, {.lanes = 4, .units = 6});
  flow.source("read", [next = 0](NumberLane& lane, bool /*alone*/) mutable {
    lane.number = next++;
    lane.units = lane.number % 20 == 7 ? 50 : 1;
    return lane.number < 200 ? Cut::ready : Cut::end;
  });
  return flow;
}

}  // namespace

TEST_CASE("ordered stages see batches in order, and a large batch runs alone") {
  Monitor monitor;
  std::atomic<int> in_flight = 0;
  std::atomic<bool> crowded = false;
  std::vector<int> seen;
  flow_of_numbers(monitor)
      .parallel("work",
                [&](NumberLane& lane) {
                  ++in_flight;
                  std::this_thread::sleep_for(std::chrono::microseconds(lane.number % 3 * 100));
                  if (in_flight > (lane.units > 1 ? 1 : 4)) crowded = true;
                })
      .ordered("write",
               [&](NumberLane& lane) {
                 seen.push_back(lane.number);
                 --in_flight;
               })
      .run();
  std::vector<int> all(200);
  std::iota(all.begin(), all.end(), 0);
  CHECK(seen == all);
  CHECK_FALSE(crowded);
}

TEST_CASE("the earliest failure wins, and all before it is written") {
  Monitor monitor;
  int written = 0;
  auto flow = flow_of_numbers(monitor);
  flow.parallel("work",
                [](NumberLane& lane) {
                  if (lane.number == 50) std::this_thread::sleep_for(std::chrono::milliseconds(20));
                  if (lane.number >= 50) fail("batch {}", lane.number);
                })
      .ordered("write", [&](NumberLane& /*lane*/) { ++written; });
  CHECK(message_of([&] { flow.run(); }) == "batch 50");
  CHECK(written == 50);
}

TEST_CASE("a batch that is good up to a fault is the last one written") {
  Monitor monitor;
  int written = 0;
  auto flow = flow_of_numbers(monitor);
  flow.parallel("work",
                [](NumberLane& lane) {
                  if (lane.number == 50) lane.fault = std::make_exception_ptr(Error("within 50"));
                  if (lane.number > 50) fail("batch {}", lane.number);
                })
      .ordered("write", [&](NumberLane& /*lane*/) { ++written; });
  CHECK(message_of([&] { flow.run(); }) == "within 50");
  CHECK(written == 51);
}

TEST_CASE("a graph that stalls is an error") {
  Monitor monitor;
  auto flow = flow_of_numbers(monitor);
  flow.parallel("lose a number",
                [](NumberLane& lane) { lane.sequence += lane.number == 3 ? 500 : 0; })
      .ordered("write", [](NumberLane& /*lane*/) {});
  CHECK_THAT(message_of([&] { flow.run(); }), contains("stalled"));
}

}  // namespace tfidf::testing
