#include "counts/selection.hpp"

#include "helpers/catch.hpp"
#include "helpers/term_counts.hpp"

namespace tfidf::testing {
namespace {

/// The columns that a recipe keeps of a few terms in ten documents.
std::string columns_under(const Recipe& recipe) {
  const CountMap counts{{"a", {10, 10}}, {"b", {1, 30}}, {"c", {3, 5}}, {"d", {5, 5}}};
  std::string columns;
  Selection(recipe, 10, walk_of_map(counts))
      .for_each_column(walk_of_map(counts), [&](const TermCount& count) { columns += count.term; });
  return columns;
}

}  // namespace

TEST_CASE("df limits are inclusive, and shares are not rounded") {
  CHECK(columns_under({.limits = {.min_df = std::int64_t{3}}}) == "acd");
  CHECK(columns_under({.limits = {.min_df = 0.31}}) == "ad");
  CHECK(columns_under({.limits = {.max_df = 0.5}}) == "bcd");
  CHECK(columns_under({.limits = {.max_df = std::int64_t{1}}}) == "b");
  CHECK(columns_under({.limits = {.max_df = 1.0}}) == "abcd");
}

TEST_CASE("--max-features follows the df limits, and breaks ties in byte order") {
  CHECK(columns_under({.limits = {.max_features = 2}}) == "ab");
  CHECK(columns_under({.limits = {.max_features = 3}}) == "abc");
  CHECK(columns_under({.limits = {.max_features = 9}}) == "abcd");
  CHECK(columns_under({.limits = {.min_df = std::int64_t{2}, .max_features = 2}}) == "ac");
  CHECK(columns_under({.formula = {.tf = Tf::binary}, .limits = {.max_features = 2}}) == "ad");
}

TEST_CASE("a list fixes the columns, those of absent terms too") {
  CHECK(columns_under({.terms = {.terms = {"d", "z", "a"}}}) == "dza");
  CHECK(columns_under({.terms = {.terms = {"d", "c", "a"}}, .limits = {.max_features = 2}}) ==
        "ca");
}

}  // namespace tfidf::testing
