#include "analyses/neighbours/pair_runs.hpp"

#include <array>

#include "helpers/catch.hpp"
#include "helpers/temp_dir.hpp"

namespace tfidf::testing {

TEST_CASE("one run of pairs is cut between stored pieces, and several runs are merged whole") {
  using namespace neighbours;
  using Sections = std::vector<std::vector<DocumentRow>>;
  const TempDir directory;
  TempSpace temp{directory.path()};
  PairRuns runs(GENERATE(0, 100'000), temp);
  const auto add_run = [&](const Sections& pieces) {
    for (const auto& documents : pieces) {
      std::vector<Pair> pairs;
      pairs.reserve(documents.size());
      for (const DocumentRow document : documents) pairs.push_back({document, 0, 1});
      runs.extend_run(std::array{runs.store(pairs)});
    }
    runs.end_run();
  };
  const auto sections_of = [&](std::uint64_t pairs) {
    Sections sections;
    runs.for_each_section(pairs, [&](const PairRuns::Section& section) {
      auto& documents = sections.emplace_back();
      auto merge = runs.merged(section);
      while (const auto* cursor = merge.next()) documents.push_back(cursor->pair().document);
    });
    return sections;
  };
  add_run({{1}, {3, 3, 3}, {}, {5, 7}, {9}});
  CHECK(sections_of(2) == Sections{{1, 3, 3, 3}, {5, 7}, {9}});
  CHECK(sections_of(100) == Sections{{1, 3, 3, 3, 5, 7, 9}});
  add_run({{2}, {8}});
  CHECK(sections_of(2) == Sections{{1, 2, 3, 3, 3, 5, 7, 8, 9}});
}

}  // namespace tfidf::testing
