#include "analyses/clusters/commonest_terms.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <random>

#include "helpers/catch.hpp"
#include "helpers/naive_corpus.hpp"

namespace tfidf::testing {

TEST_CASE("the commonest terms come in byte order, and ties go to the earlier") {
  std::mt19937 random(GENERATE(range(0, 4)));
  const std::size_t most = GENERATE(1, 2, 37, 300, 5000);
  std::map<std::string, std::uint64_t> dfs;
  for (int token = 0; token < 3000; ++token) ++dfs[random_term(random, 4000)];

  Words expected;
  for (const auto& [term, df] : dfs) expected.push_back(term);
  std::ranges::stable_sort(expected, std::greater(), [&](const auto& term) { return dfs[term]; });
  expected.resize(std::min(most, expected.size()));
  std::ranges::sort(expected);

  const Dictionary commonest = commonest_terms(
      [&](const TermVisitor& visit) {
        for (const auto& [term, df] : dfs) visit({term, df, 1 + random() % 100});
      },
      most);
  Words found;
  for (const Entry& entry : commonest.entries()) found.emplace_back(entry.key.view());
  CHECK(found == expected);
}

}  // namespace tfidf::testing
