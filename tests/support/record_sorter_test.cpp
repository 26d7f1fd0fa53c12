#include "support/storage/record_sorter.hpp"

#include <algorithm>
#include <random>

#include "helpers/catch.hpp"
#include "helpers/temp_dir.hpp"

namespace tfidf::testing {

TEST_CASE("records sort stably in any memory, even one smaller than a record") {
  const std::size_t memory = GENERATE(3'000, 700'000, 50'000'000);
  const TempDir directory;
  TempSpace temp{directory.path()};
  RecordSorter sorter(memory, temp);
  std::mt19937_64 random(1);
  using Items = std::vector<std::pair<std::uint64_t, std::string>>;
  Items items;
  for (int i = 0; i < 4000; ++i) {
    const std::uint64_t key = i % 2 == 0 ? random() : random() % 40;
    items.emplace_back(key, std::to_string(i) + std::string(i % 500 == 0 ? 200'000 : i % 90, '.'));
    sorter.add({key, items.back().second});
  }
  sorter.sort();
  Items sorted;
  while (const auto item = sorter.next()) sorted.emplace_back(item->key, item->bytes);
  std::stable_sort(items.begin(), items.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  CHECK((sorted == items));
}

}  // namespace tfidf::testing
