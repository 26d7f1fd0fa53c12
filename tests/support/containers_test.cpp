#include <algorithm>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "helpers/catch.hpp"
#include "helpers/temp_dir.hpp"
#include "support/budget.hpp"
#include "support/storage/spill_list.hpp"
#include "support/top_k.hpp"

namespace tfidf::testing {

TEST_CASE("shares never add up to more than their budget") {
  Budget budget = 1003;
  const auto [first, second] = budget.split(3, 1);
  CHECK((first.bytes() == 750 && second.bytes() == 250));
  CHECK(budget.take_one_in(10, 40).bytes() == 40);
  CHECK(budget.take(5000).bytes() == 963);
  CHECK(budget.bytes() == 0);
  CHECK(second.without(first).bytes() == 0);
}

TEST_CASE("the top k are the start of the sorted items") {
  std::mt19937 random(1);
  std::vector<unsigned> items(200);
  std::ranges::generate(items, random);
  const std::size_t k = GENERATE(1, 7, 200, 500);
  TopK<unsigned, std::greater<>{}> top(k);
  for (const unsigned item : items) top.offer(item);
  std::ranges::sort(items, std::greater());
  items.resize(std::min(k, items.size()));
  CHECK(top.is_full() == (k <= 200));
  CHECK(std::ranges::equal(top.sort(), items));
}

TEST_CASE("a spill list gives back its items, wherever they lie") {
  std::mt19937 random(2);
  const TempDir directory;
  TempSpace temp{directory.path()};
  SpillList list(GENERATE(0, 10'001, 9'000'000), temp);
  std::vector<std::string> items;
  for (int round = 0; round < 300; ++round) {
    items.emplace_back(random() % 30 == 0 ? 50'000 : random() % 4 * 9, static_cast<char>(round));
    if (round % 3 != 0) {
      CHECK(list.add(items.back()) == items.size() - 1);
    } else {
      std::vector<std::uint64_t> ends{items.back().size(), items.back().size() + 3};
      list.add_all(items.back() + "two", ends);
      items.emplace_back("two");
    }
  }
  list.flush();

  std::vector<std::string> walked;
  list.for_each([&](std::string_view item) { walked.emplace_back(item); });
  CHECK((walked == items));
  Buffer<char> scratch;
  SpillList::Range range;
  for (std::size_t first = 0; first < items.size(); ++first) {
    CHECK((list.get(first, scratch) == items[first]));
    list.read(first, list.end_of_range(first, items.size(), 100), range);
    CHECK((range[range.size() - 1] == items[first + range.size() - 1]));
    CHECK((range.size() == 1 || range.bytes() <= 100));
  }
}

TEST_CASE("a spill array may be set in any order") {
  const TempDir directory;
  TempSpace temp{directory.path()};
  SpillArray<std::uint64_t> array(GENERATE(0, 803, 9'000'000), temp);
  constexpr std::uint64_t size = 10'007;
  for (std::uint64_t step = 0; step < size; ++step) array.push_back(0);
  for (std::uint64_t step = 0; step < size; ++step)
    array.set(step * 31 % size, step * 31 % size + 5);
  array.flush();
  std::uint64_t expected = 5;
  for (auto reader = array.reader(0, size); !reader.done() && reader.next() == expected;)
    ++expected;
  CHECK(expected == size + 5);
}

}  // namespace tfidf::testing
