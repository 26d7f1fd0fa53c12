#include <oneapi/tbb/task_group.h>

#include <atomic>

#include "helpers/catch.hpp"
#include "support/monitor.hpp"

namespace tfidf::testing {

TEST_CASE("a parallel loop does all its work though the work around it is cancelled") {
  std::atomic<int> done = 0;
  tbb::task_group outer;
  outer.run_and_wait([&] {
    outer.cancel();
    in_parallel(8, [&](std::size_t /*index*/) { ++done; });
  });
  CHECK(done == 8);
}

}  // namespace tfidf::testing
