#include "support/storage/kway_merge.hpp"

#include <algorithm>
#include <map>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "helpers/catch.hpp"

namespace tfidf::testing {
namespace {

/// Overwrites its key in place, as a reader of a file does, so that a stale key gives wrong
/// results.
struct ListSource {
  std::size_t number = 0;
  std::vector<std::string> keys;
  std::size_t position = 0;
  std::string current;

  bool next() {
    current = position < keys.size() ? keys[position] : "ended";
    return position++ < keys.size();
  }
  std::string_view key() const { return current; }
};

/// Up to 20 sorted lists. Some are empty, and keys repeat both within and between them.
std::vector<ListSource> random_sources(std::mt19937& random) {
  std::vector<ListSource> sources(random() % 21);
  const std::size_t distinct = 1 + random() % 60;
  for (std::size_t number = 0; number < sources.size(); ++number) {
    ListSource& source = sources[number];
    source.number = number;
    source.keys.resize(random() % 12);
    for (std::string& key : source.keys) key = std::to_string(random() % distinct);
    std::sort(source.keys.begin(), source.keys.end());
  }
  return sources;
}

}  // namespace

TEST_CASE("a k-way merge gives the same order as a stable sort") {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    const std::vector<ListSource> sources = random_sources(random);
    std::vector<std::pair<std::string, std::size_t>> expected, merged;
    for (const ListSource& source : sources) {
      for (const std::string& key : source.keys) expected.emplace_back(key, source.number);
    }
    std::sort(expected.begin(), expected.end());

    KWayMerge merge(sources);
    while (const ListSource* source = merge.next()) {
      merged.emplace_back(source->current, source->number);
    }
    REQUIRE(merged == expected);
    REQUIRE(merge.next() == nullptr);
  }
}

TEST_CASE("a k-way merge groups the sources that share a key") {
  std::mt19937 random(2);
  for (int round = 0; round < 500; ++round) {
    const std::vector<ListSource> sources = random_sources(random);
    // A key that repeats within a source belongs to a new group each time.
    std::map<std::pair<std::string, int>, std::vector<std::size_t>> expected;
    for (const ListSource& source : sources) {
      std::map<std::string, int> repeats;
      for (const std::string& key : source.keys) {
        expected[{key, repeats[key]++}].push_back(source.number);
      }
    }

    KWayMerge merge(sources);
    for (const auto& [occurrence, holders] : expected) {
      const auto group = merge.next_group();
      REQUIRE(std::is_permutation(group.begin(), group.end(), holders.begin(), holders.end()));
      for (const std::size_t index : group) REQUIRE(merge.source(index).key() == occurrence.first);
    }
    REQUIRE(merge.next_group().empty());
  }
}

}  // namespace tfidf::testing
