#include "weights/heaviest.hpp"

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "helpers/catch.hpp"

namespace tfidf::testing {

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

    const std::size_t gap = random() % 3;
    std::vector<Cell> cells(gap);
    for (std::uint32_t term = random() % (trial % 2 == 0 ? 12 : 80); term > 0; --term) {
      const double scale = trial % 3 == 0 ? 1 : 1 + static_cast<double>(random() % 8);
      cells.push_back({term, weights[random() % weights.size()] * scale});
    }
    const std::span<Cell> row = std::span(cells).subspan(gap);
    std::vector<Cell> sorted(row.begin(), row.end());
    std::ranges::sort(sorted, [&](const Cell& a, const Cell& b) {
      return a.weight != b.weight ? a.weight > b.weight : words[a.term] < words[b.term];
    });

    const std::size_t count = 1 + random() % (trial % 5 == 0 ? 40 : 14);
    sorted.resize(std::min(count, sorted.size()));
    const std::span<Cell> kept = move_heaviest(row, count, terms, cells.data());
    REQUIRE(kept.data() == cells.data());
    REQUIRE(std::ranges::equal(kept, sorted, {}, &Cell::term, &Cell::term));
  }
}

}  // namespace tfidf::testing
