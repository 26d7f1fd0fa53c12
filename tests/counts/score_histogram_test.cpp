#include "counts/score_histogram.hpp"

#include <utility>

#include "helpers/catch.hpp"

namespace tfidf::testing {

TEST_CASE("a histogram says which score the best terms end in, and how many ties they take") {
  ScoreHistogram scores;
  for (const std::uint64_t score : {2, 9, 2, 5, 5, 2}) scores.add(score);
  using Expected = std::pair<std::uint64_t, std::uint64_t>;
  const auto boundary_of = [&](std::uint64_t most) {
    const auto boundary = scores.boundary_of_best(most).value_or(ScoreHistogram::Boundary{});
    return Expected(boundary.score, boundary.ties);
  };
  CHECK(boundary_of(0) == Expected(9, 0));
  CHECK(boundary_of(2) == Expected(5, 1));
  CHECK(boundary_of(3) == Expected(2, 0));
  CHECK(boundary_of(5) == Expected(2, 2));
  CHECK_FALSE(scores.boundary_of_best(6));
}

}  // namespace tfidf::testing
