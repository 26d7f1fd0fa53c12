#include "counts/table/frequencies.hpp"

#include <thread>

#include "counts/batch/batch_counter.hpp"
#include "helpers/catch.hpp"
#include "helpers/temp_dir.hpp"
#include "helpers/term_counts.hpp"

namespace tfidf::testing {
namespace {

constexpr std::size_t ample = std::size_t{64} << 20;

void count_term(BatchCounter& counter, const std::string& term) {
  const std::string padded = term + std::string(16, '?');
  const std::string_view view(padded.data(), term.size());
  counter.add({&view, 1});
}

/// Fills the counter with one random document, and adds it to `expected`.
void count_random_document(BatchCounter& counter, std::mt19937& random, CountMap& expected) {
  counter.start(ample);
  std::map<std::string, std::uint64_t> own;
  for (int token = 0; token < 200; ++token) {
    const std::string term = random_term(random, 60'000);
    count_term(counter, term);
    ++own[term];
  }
  counter.end_document(0, {}, false);
  counter.finish();
  for (const auto& [term, count] : own) {
    ++expected[term].first;
    expected[term].second += count;
  }
}

}  // namespace

TEST_CASE("a block keeps counts of any size, in order of first appearance") {
  BatchCounter counter;
  counter.start(ample);
  for (int document = 0; document < 2; ++document) {
    count_term(counter, "late");
    for (int i = 0; i < 255; ++i) count_term(counter, "early");
    for (int i = 0; i < 254; ++i) count_term(counter, "small");
    const Entry many{Key::from("late"), 1, {std::uint64_t{1} << 40}};
    counter.add_totals({&many, 1}, std::array<std::uint32_t, 1>{0});
    counter.end_document(document, {}, false);
  }
  counter.finish();
  const CountedBatch block = counter.batch();
  const std::uint64_t late = (std::uint64_t{1} << 40) + 1;
  const WideIds ids = std::get<WideIds>(block.ids);
  CHECK(std::vector(ids.begin(), ids.end()) == std::vector<std::uint32_t>{0, 1, 2, 0, 1, 2});
  CHECK(block.counts[5] == SmallCount{254});
  CHECK(std::vector(block.large_counts.begin(), block.large_counts.end()) ==
        std::vector<std::uint64_t>{late, 255, late, 255});
  CHECK(counter.terms()[0].df == 2);
  CHECK(counter.terms()[0].total == 2 * late);
}

TEST_CASE("a document whose counts do not fit is refused") {
  BatchCounter counter;
  counter.start(100'000);
  CHECK_THAT(message_of([&] {
               for (int i = 0; i < 10'000; ++i) count_term(counter, std::to_string(i));
             }),
             contains("--memory"));
}

TEST_CASE("frequencies and columns are exact in any memory") {
  // The least of these merges dozens of epochs, two at a time.
  const std::size_t memory = GENERATE(std::size_t{60'000}, std::size_t{600'000}, ample);
  const TempDir directory;
  TempSpace temp{directory.path()};
  Frequencies frequencies(memory, temp, {});
  std::mt19937 random(1);
  CountMap expected;
  std::map<std::uint32_t, std::map<std::uint32_t, std::string>> terms_by_epoch_and_slot;
  BatchCounter counter;
  Buffer<std::uint32_t> slots;
  Buffer<std::uint64_t> scratch;
  for (int document = 0; document < 200; ++document) {
    count_random_document(counter, random, expected);
    const std::size_t cost = FrequencyTable::cost(counter.terms().size(), counter.long_bytes());
    while (!frequencies.try_reserve(cost)) frequencies.end_epoch();
    frequencies.add(counter.terms(), cost, slots, scratch);
    for (std::size_t id = 0; id < slots.size(); ++id) {
      terms_by_epoch_and_slot[frequencies.epoch()][slots[id]] = counter.terms()[id].key.view();
    }
  }
  frequencies.end_counting();
  CHECK((terms_by_epoch_and_slot.size() > 1) == (memory != ample));
  CHECK((collect(frequencies.walk()) == expected));

  std::map<std::string, std::uint64_t> columns;
  std::uint64_t kept = 0;
  for (const auto& [term, count] : expected) columns[term] = count.first >= 2 ? kept++ : dropped;
  Recipe recipe;
  recipe.limits.min_df = std::int64_t{2};
  const Selection selection(recipe, 200, frequencies.walk());
  CHECK(frequencies.select(selection, true).columns == kept);
  std::size_t wrong = 0;
  for (const auto& [epoch, terms] : terms_by_epoch_and_slot) {
    const std::span<const Entry> entries = frequencies.load(epoch);
    for (const auto& [slot, term] : terms) {
      const Entry& entry = entries[slot];
      const bool right = entry.key.view() == term && entry.df == expected[term].first &&
                         entry.column == columns[term];
      wrong += right ? 0 : 1;
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("threads add to the table at once") {
  FrequencyTable table(ample);
  std::array<CountMap, 4> added;
  {
    std::vector<std::jthread> threads;
    threads.reserve(added.size());
    for (unsigned seed = 0; seed < added.size(); ++seed) {
      threads.emplace_back([&, seed] {
        std::mt19937 random(seed);
        BatchCounter counter;
        Buffer<std::uint32_t> slots;
        Buffer<std::uint64_t> scratch;
        for (int document = 0; document < 50; ++document) {
          count_random_document(counter, random, added[seed]);
          table.add(counter.terms(), slots, scratch);
        }
      });
    }
  }
  CountMap expected;
  for (const CountMap& part : added) {
    for (const auto& [term, count] : part) {
      expected[term].first += count.first;
      expected[term].second += count.second;
    }
  }
  CountMap found;
  for (const Entry& entry : table.entries()) {
    if (entry.df != 0) found[std::string(entry.key.view())] = {entry.df, entry.total};
  }
  CHECK((found == expected));
}

}  // namespace tfidf::testing
