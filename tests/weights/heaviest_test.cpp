#include "weights/heaviest.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <vector>

#include "helpers/catch.hpp"

namespace tfidf::testing {
namespace {

template <std::size_t depth>
double cutoff_of(std::span<const Cell> cells, std::size_t count) {
  HeaviestWeights<depth> heaviest;
  for (const Cell& cell : cells) heaviest.add(cell.weight);
  return heaviest.cutoff(count);
}

}  // namespace

TEST_CASE("the heaviest cells are those that a full sort puts first") {
  std::mt19937 random(11);
  // Many terms share their first 8 bytes, and many weights tie.
  std::vector<std::string> words;
  for (const char* start : {"", "é", "same-start-", "too-long-to-fit-in-a-key-"}) {
    for (int ending = 0; ending < 20; ++ending) words.push_back(start + std::to_string(ending));
  }
  std::vector<BatchTerm> terms;
  const std::vector<double> weights{-2, -0.5, -0.0, 0, 1e-300, 0.25, 3};
  for (int trial = 0; trial < 3000; ++trial) {
    std::ranges::shuffle(words, random);
    terms.clear();
    for (const std::string& word : words) terms.push_back({Key::from(word), 1, 0});

    std::vector<Cell> cells;
    cells.reserve(3 * words.size());
    std::vector<std::span<Cell>> rows;
    std::vector<double> cutoffs;
    std::vector<std::vector<Cell>> expected;
    const std::size_t count = 1 + random() % (trial % 5 == 0 ? 40 : 14);
    while (rows.size() < 3) {
      const std::size_t first = cells.size();
      for (std::uint32_t term = random() % (trial % 2 == 0 ? 12 : 80); term > 0; --term) {
        const double scale = trial % 3 == 0 ? 1 : 1 + static_cast<double>(random() % 8);
        cells.push_back({term, weights[random() % weights.size()] * scale});
      }
      const std::span<Cell> row = rows.emplace_back(std::span(cells).subspan(first));
      cutoffs.push_back(
          std::array{cutoff_of<0>, cutoff_of<5>, cutoff_of<12>}[random() % 3](row, count));
      std::vector<Cell>& sorted = expected.emplace_back(row.begin(), row.end());
      std::ranges::sort(sorted, [&](const Cell& a, const Cell& b) {
        return a.weight != b.weight ? a.weight > b.weight : words[a.term] < words[b.term];
      });
      sorted.resize(std::min(count, sorted.size()));
    }

    keep_heaviest(rows, cutoffs, count, terms);
    const Cell* end = cells.data();
    for (std::size_t row = 0; row < rows.size(); ++row) {
      REQUIRE(rows[row].data() == end);
      REQUIRE(std::ranges::equal(rows[row], expected[row], {}, &Cell::term, &Cell::term));
      end += rows[row].size();
    }
  }
}

TEST_CASE("the cutoff is the last of the heaviest weights") {
  const std::vector<Cell> cells{{0, 2}, {1, -1}, {2, 7}, {3, 2}, {4, 0.5}, {5, -3}};
  const std::vector<double> falling{7, 2, 2, 0.5, -1};
  for (std::size_t count = 1; count <= falling.size(); ++count) {
    CHECK(cutoff_of<5>(cells, count) == falling[count - 1]);
  }
}

}  // namespace tfidf::testing
