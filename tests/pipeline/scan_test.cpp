#include <cstdint>
#include <memory>
#include <numeric>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "helpers/catch.hpp"
#include "helpers/random_job.hpp"
#include "pipeline/graphs/graphs.hpp"

namespace tfidf::testing {
namespace {

/// Passes on the numbers of records, and fails at the text "bad".
class NumberingLane final : public ScanLane {
 public:
  explicit NumberingLane(std::vector<std::uint64_t>& committed) : committed_(committed) {}

  void start() override { numbers_.clear(); }
  void add(const Record& record) override {
    if (record.text == "bad") fail("a bad record");
    numbers_.push_back(record.number);
  }
  void commit(const InputPlace& place) override {
    for (const std::uint32_t number : numbers_) committed_.push_back(place.first_number + number);
  }

 private:
  std::vector<std::uint64_t>& committed_;
  std::vector<std::uint32_t> numbers_;
};

}  // namespace

TEST_CASE("a scan commits every record before a fault, in whole batches or in slices") {
  for (unsigned seed = 0; seed < 30; ++seed) {
    std::mt19937 random(seed);
    const std::size_t good = random() % 400;
    std::string text;
    for (std::size_t line = 0; line < 400; ++line) text += line == good ? "bad\n" : "good\n";
    std::istringstream stream(text);

    RandomJob random_job(random);
    MemoryPlan& plan = random_job.plan();
    const ReadLimits limits = plan.read;
    if (seed % 2 == 0) plan.read.batch_bytes = 1;  // the reader's batches then outgrow the plan
    std::vector<std::uint64_t> committed;
    const std::string message = message_of([&] {
      random_job.run([&](Job& job) {
        Reader reader({{&stream, job.settings.input}}, {}, limits, job.warn);
        const auto make_lane = [&] { return std::make_unique<NumberingLane>(committed); };
        run_scan_graph(job, plan, reader, {make_lane, "parse", "commit"});
      });
    });
    std::vector<std::uint64_t> expected(good);
    std::iota(expected.begin(), expected.end(), 1);
    CHECK(committed == expected);
    CHECK_THAT(message, contains(":" + std::to_string(good + 1) + ": a bad record"));
  }
}

}  // namespace tfidf::testing
