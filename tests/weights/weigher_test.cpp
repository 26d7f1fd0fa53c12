#include "weights/weigher.hpp"

#include <cmath>

#include "helpers/catch.hpp"

namespace tfidf::testing {
namespace {

Weigher weigher_for(const Formula& formula, std::optional<std::uint64_t> top = {},
                    std::uint64_t documents = 8) {
  Settings settings;
  settings.formula = formula;
  settings.top = top;
  return {settings, documents, {.tokens = 64}};
}

/// The weights of a document that has "b" 4 times, "c" twice and "a" twice, all with one idf.
std::vector<double> weights_of(const Weigher& weigher, double idf, std::string* order = nullptr) {
  const std::array<BatchTerm, 3> terms{
      {{Key::from("c"), idf, 0}, {Key::from("b"), idf, 0}, {Key::from("a"), idf, 0}}};
  std::array<Cell, 3> cells{{{0, 2}, {1, 4}, {2, 2}}};
  std::vector<double> weights;
  std::span<Cell> row = cells;
  weigher.weigh({&row, 1}, terms);
  for (const Cell& cell : row) {
    weights.push_back(cell.weight);
    if (order != nullptr) *order += terms[cell.term].key.view();
  }
  return weights;
}

using Weights = std::vector<double>;

}  // namespace

TEST_CASE("each tf") {
  const auto under = [](Tf tf) {
    return weights_of(weigher_for({.tf = tf, .log_base = LogBase::two, .k1 = 2}), 1);
  };
  CHECK(under(Tf::relative) == Weights{0.25, 0.5, 0.25});
  CHECK(under(Tf::count) == Weights{2, 4, 2});
  CHECK(under(Tf::log) == Weights{2, 3, 2});
  CHECK(under(Tf::binary) == Weights{1, 1, 1});
  CHECK(under(Tf::augmented) == Weights{0.75, 1, 0.75});
  CHECK(under(Tf::bm25) == Weights{0.5, 4.0 / 6, 0.5});
}

TEST_CASE("each idf") {
  const auto under = [](Idf idf, std::uint64_t df) {
    return weigher_for({.idf = idf, .log_base = LogBase::two}).idf(df);
  };
  CHECK(under(Idf::plain, 2) == 2);
  CHECK(under(Idf::smooth, 2) == std::log2(3.0));
  CHECK(under(Idf::probabilistic, 2) == std::log2(3.0));
  CHECK(under(Idf::probabilistic, 8) == 0);
  CHECK(under(Idf::bm25, 4) == 1);
  CHECK(under(Idf::none, 2) == 1);
  CHECK(weigher_for({.idf_offset = 1}).idf(8) == 1);
  CHECK(weigher_for({.log_base = LogBase::two}, {}, std::uint64_t{1} << 40).idf(1ULL << 33) == 7);
}

TEST_CASE("no idf is infinite, even without documents") {
  const Idf idf = GENERATE(Idf::plain, Idf::smooth, Idf::probabilistic, Idf::bm25);
  Settings settings;
  settings.formula.idf = idf;
  settings.keep_unseen = GENERATE(false, true);
  CHECK(std::isfinite(Weigher(settings, GENERATE(0, 1), {}).idf(0)));
}

TEST_CASE("norms, and a row of zeros stays zero") {
  CHECK(weights_of(weigher_for({.norm = Norm::l1}), -3) == Weights{-0.25, -0.5, -0.25});
  CHECK(weights_of(weigher_for({.tf = Tf::count, .norm = Norm::l2}), 1)[1] == 4 / std::sqrt(24.0));
  CHECK(weights_of(weigher_for({.norm = Norm::l2}), 0) == Weights{0, 0, 0});
}

TEST_CASE("the top terms are chosen after the norm, with ties in byte order") {
  std::string order;
  CHECK(weights_of(weigher_for({.norm = Norm::l1}, 2), 1, &order) == Weights{0.5, 0.25});
  CHECK(order == "ba");
}

}  // namespace tfidf::testing
