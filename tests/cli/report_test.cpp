#include "cli/progress_line.hpp"
#include "cli/stats.hpp"
#include "helpers/catch.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

TEST_CASE("the progress line shows what is known") {
  CHECK(progress_line({"counting", 256 * mebibyte, gibibyte, 3'200'000, 2}, 100) ==
        "counting  25%  256 MiB of 1 GiB  3,200,000 documents  128 MiB/s  0:06 left");
  CHECK(progress_line({"counting", 7200, 0, 1, 3600}, 100) ==
        "counting  7.0 KiB  1 document  2 B/s  1:00:00");
  CHECK(progress_line({"starting"}, 100) == "starting  0:00");
}

TEST_CASE("the progress line fits any width") {
  const ProgressSample sample{"writing", 256 * mebibyte, gibibyte, 3'200'000, 2};
  for (std::size_t width = 0; width < 100; ++width) {
    CHECK(progress_line(sample, width).size() <= width);
  }
  CHECK(progress_line(sample, 30) == "writing  25%  0:06 left");
}

TEST_CASE("statistics give serial work as a share of the process's CPU time") {
  Monitor monitor;
  monitor.weights = 12345;
  monitor.stage("read", true).busy_nanoseconds = 100'000'000;
  monitor.stage("count", false).busy_nanoseconds = 1'500'000'000;
  const std::string report = stats_report(monitor, {1, 2, 3 * mebibyte});
  for (const char* line : {"\nweights: 12345\n", "\npeak memory: 3145728 (3 MiB)\n",
                           "\nstage read (serial): 0.100 s (5.0%)\n",
                           "\nstage count: 1.500 s (75.0%)\n", "\nserial share: 5.0%\n"}) {
    CHECK_THAT(report, testing::contains(line));
  }
  CHECK(measure_process(0).peak_memory > mebibyte);
}

}  // namespace
}  // namespace tfidf
