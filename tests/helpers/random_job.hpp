#pragma once

#include <oneapi/tbb/global_control.h>

#include <array>
#include <functional>
#include <random>

#include "helpers/temp_dir.hpp"
#include "pipeline/job.hpp"
#include "pipeline/memory_plan.hpp"

namespace tfidf::testing {

/// A job with random threads, batch sizes and shares of memory, small enough to take every path.
/// Its tokenizer is `whitespace`.
class RandomJob {
 public:
  explicit RandomJob(std::mt19937& random, Options options = {}) {
    const auto pick = [&](std::array<std::size_t, 3> sizes) { return sizes[random() % 3]; };
    options.terms.tokenizer = Tokenizer::whitespace;
    options.input.lenient = true;  // many random terms hold a NUL
    options.resources = {.threads = 1 + random() % 5, .temp_dir = directory_.path()};
    settings_ = resolve(options);
    plan_ = plan_memory({settings_, monitor_});
    plan_.read.batch_bytes = pick({40, 700, 9000});
    plan_.lanes = {pick({1, 3, 8}), 30};
    plan_.output_lane_bytes = pick({100, 5000, 1'000'000});
    plan_.table = pick({120'000, 200'000, 9'000'000});
    plan_.spool = pick({0, 10'001, 9'000'000});
    plan_.sorter = pick({2000, 30'000, 9'000'000});
    plan_.groups = pick({150'000, 150'000, 9'000'000});
  }

  /// It may be changed before `run`.
  MemoryPlan& plan() { return plan_; }

  void run(const std::function<void(Job&)>& work) {
    Job job{settings_, monitor_, [](std::string_view /*warning*/) {}, {}, &plan_};
    run_job(job, [&] { work(job); });
  }

 private:
  tbb::global_control threads_{tbb::global_control::max_allowed_parallelism, 5};
  TempDir directory_;
  Settings settings_;
  MemoryPlan plan_;
  Monitor monitor_;
};

}  // namespace tfidf::testing
