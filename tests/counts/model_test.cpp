#include "counts/model/model_lookup.hpp"
#include "helpers/catch.hpp"
#include "helpers/term_counts.hpp"

namespace tfidf::testing {
namespace {

CountMap random_counts(int tokens) {
  std::mt19937 random(2);
  CountMap counts;
  for (int token = 0; token < tokens; ++token) {
    auto& count = counts[random_term(random, 100'000)];
    count = {count.first + 1, count.second + 2};
  }
  return counts;
}

std::string fault_in(const std::string& bytes) {
  return message_of<Error>([&] { collect(walk_of(model_in(bytes).terms())); });
}

}  // namespace

TEST_CASE("a model gives back its header and counts, past 32 bits too") {
  const std::uint64_t huge = std::uint64_t{5} << 40;
  CountMap counts = random_counts(3000);
  counts["huge"] = {huge, huge * 3};
  counts[std::string(100'000, 'z')] = {1, 1};
  const std::string bytes = model_bytes({{huge, 7}, true, false, 4, "ipadic"}, counts);
  const ModelFile model = model_in(bytes);
  CHECK(model.header().documents.with_text == huge);
  CHECK(model.header().documents.blank == 7);
  CHECK(model.header().grouped);
  CHECK_FALSE(model.header().pruned);
  CHECK(model.header().tokenizer_revision == 4);
  CHECK(model.header().dictionary_identity == "ipadic");
  CHECK((collect(walk_of(model.terms())) == counts));
}

TEST_CASE("damage to a model is refused by name") {
  const std::string whole = model_bytes({{9, 0}}, random_counts(900));
  REQUIRE(model_in(whole).block_count() > 1);
  const auto refused = [](const std::string& bytes) {
    return fault_in(bytes).starts_with("m.model: ");
  };

  SECTION("cut anywhere") {
    for (std::size_t size = 0; size < whole.size(); size += 7)
      REQUIRE(refused(whole.substr(0, size)));
    CHECK_THAT(fault_in(whole.substr(0, whole.size() - 1)), contains("cut short"));
  }
  SECTION("a bit flipped anywhere") {
    for (std::size_t at = 0; at < whole.size();
         at += at < 400 || at + 150 > whole.size() ? 1 : 37) {
      std::string flipped = whole;
      flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
      REQUIRE(refused(flipped));
    }
  }
  SECTION("bytes added") {
    CHECK(refused(whole + '\n'));
    CHECK(refused(whole + whole));
  }
  SECTION("a foreign file") {
    CHECK_THAT(fault_in("term\t3\n"), contains("not a tfidf model"));
  }
  SECTION("a newer version") {
    std::string newer = whole;
    newer[8] = 2;
    CHECK_THAT(fault_in(newer), contains("newer tfidf"));
  }
}

TEST_CASE("look-ups are the same however little of the model is loaded") {
  const std::size_t memory = GENERATE(600, 100'000, 1'000'000, 50'000'000);
  const bool tell_dropped = GENERATE(false, true);
  CountMap counts = random_counts(60'000);
  // Terms that share as much as a bookmark holds, a little less, and much more.
  for (const std::size_t shared : {7, 8, 37, 38, 39, 40, 300}) {
    for (std::uint64_t ending = 0; ending < 900; ++ending) {
      counts[std::string(shared, 'm') + std::to_string(ending)] = {ending % 6 + 1, 9};
    }
  }
  const std::string bytes = model_bytes({{1000, 0}}, counts);
  const ModelFile model = model_in(bytes);
  const Selection selection({.limits = {.max_df = std::int64_t{4}}}, 1000, walk_of_map(counts));
  const ModelLookup lookup(model, selection, tell_dropped, {memory, 2}, {});

  std::map<std::string, TermColumn> expected{
      {"!", {0, dropped}}, {"5a", {0, dropped}}, {"~", {0, dropped}}};
  std::uint64_t columns = 0;
  std::mt19937 random(3);
  for (const auto& [term, count] : counts) {
    const TermColumn column{count.first, count.first <= 4 ? columns++ : dropped};
    if (random() % 10 == 0 || term == counts.begin()->first) expected[term] = column;
    if (random() % 50 == 0) expected[term + '!'] = {0, dropped};
  }
  CHECK(lookup.tally().columns == columns);

  std::vector<Entry> asked;
  asked.reserve(expected.size());
  for (const auto& known : expected) asked.push_back({Key::from(known.first), 1, {1}});
  std::shuffle(asked.begin(), asked.end(), random);
  std::vector<TermColumn> found(asked.size());
  lookup.find(asked, found);
  for (std::size_t i = 0; i < asked.size(); ++i) {
    const TermColumn right = expected[std::string(asked[i].key.view())];
    REQUIRE(found[i].column == right.column);
    if (tell_dropped || right.column != dropped) REQUIRE(found[i].df == right.df);
  }
}

}  // namespace tfidf::testing
