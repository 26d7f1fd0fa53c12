#include "counts/model/model_lookup.hpp"
#include "counts/model/packed_terms.hpp"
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
  const std::size_t memory = GENERATE(600, 100'000, 400'000, 1'000'000, 2'000'000, 50'000'000);
  const bool tell_dropped = GENERATE(false, true);
  CountMap counts = random_counts(60'000);
  // Terms that share as much as a bookmark holds, a little less, and much more.
  for (const std::size_t shared : {7, 8, 15, 16, 37, 38, 39, 40, 300}) {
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

TEST_CASE("packed terms are found with any columns, and those left out are simply absent") {
  const std::size_t memory = GENERATE(0, 20'000, 9'000'000);
  CountMap counts = random_counts(5000);
  for (const std::size_t size : {1, 2, 15, 16, 17, 200, 10'000}) {
    for (const char byte : {'\0', 'm', '\xff'}) counts[std::string(size, byte)] = {size << 30, 0};
  }
  std::mt19937_64 random(4);
  std::vector<Entry> asked;
  std::vector<TermColumn> expected;
  PackedTerms packed(memory);
  // The last group of the first half is stored last, as if by a slower thread.
  PackedTerms::Writer early(packed);
  PackedTerms::Writer late(packed);
  for (const auto& [term, count] : counts) {
    const bool is_absent = random() % 3 == 0;
    const std::uint64_t column = random() % 5 == 0 ? dropped : random() >> random() % 64;
    if (!is_absent) {
      (asked.size() < counts.size() / 2 ? late : early).add(term, {count.first, column});
    }
    asked.push_back({Key::from(term), 1, {1}});
    expected.push_back(is_absent ? TermColumn{0, 0} : TermColumn{count.first, column});
  }
  early.end_group();
  late.end_group();
  packed.finish();
  CHECK(packed.has_left_out_terms() == (memory < 9'000'000));

  std::vector<TermColumn> found(asked.size());
  packed.find_missing(asked, found);
  for (std::size_t i = 0; i < asked.size(); ++i) {
    if (found[i].df == 0 && packed.has_left_out_terms()) continue;
    REQUIRE(found[i].df == expected[i].df);
    REQUIRE(found[i].column == expected[i].column);
  }
}

}  // namespace tfidf::testing
