#include <algorithm>

#include "helpers/catch.hpp"
#include "options/settings.hpp"
#include "support/size.hpp"

namespace tfidf::testing {

TEST_CASE("the default budget grows with the threads, up to half of what the machine allows") {
  const auto budget = [](unsigned threads) {
    return resolve(ResourceOptions{.threads = threads}).memory;
  };
  const std::size_t half = resolve(ResourceOptions{.memory = std::size_t{1} << 60}).memory / 2;
  CHECK(budget(1) == std::min(gibibyte, half));
  CHECK(budget(8) == std::min(gibibyte, half));
  CHECK(budget(12) == std::min(1536 * mebibyte, half));
  CHECK(budget(4096) == std::min(512 * gibibyte, half));
  CHECK(resolve(ResourceOptions{.threads = 64, .memory = 64 * mebibyte}).memory == 64 * mebibyte);
}

}  // namespace tfidf::testing
