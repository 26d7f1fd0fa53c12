#include <sstream>

#include "helpers/answer.hpp"
#include "helpers/catch.hpp"
#include "helpers/naive_corpus.hpp"
#include "helpers/random_job.hpp"

namespace tfidf::testing {

TEST_CASE("rare equals sorting all distinct sets of terms") {
  std::mt19937 random(GENERATE(range(0, 8)));
  NaiveCorpus corpus = random_corpus(random, 150, 300);
  for (int copy = 0; copy < 500; ++copy) {
    Words words = corpus[random() % 150].words;
    std::shuffle(words.begin(), words.end(), random);
    corpus.push_back({std::to_string(corpus.size() + 1), words});
  }

  const auto idfs = naive_idfs(corpus);
  std::map<std::set<std::string>, std::vector<int>> rows_by_set;
  for (const auto& [id, words] : corpus) {
    if (!words.empty()) rows_by_set[{words.begin(), words.end()}].push_back(std::stoi(id));
  }
  std::set<std::tuple<double, int, std::size_t>> ranking;
  for (const auto& [terms, rows] : rows_by_set) {
    std::multiset<double> ascending;
    for (const std::string& term : terms) ascending.insert(idfs.at(term));
    double sum = 0;
    for (const double idf : ascending) sum += (idf * idf) * (idf * idf);
    const double score = std::sqrt(std::sqrt(sum / static_cast<double>(terms.size())));
    ranking.emplace(-score, rows[0], rows.size());
  }
  Words expected;
  for (const auto& [score, row, repeats] : ranking) {
    expected.push_back(
        fmt::format("{} {} {} {}\n", row, -score, repeats, line_of(corpus[row - 1]).size() - 1));
  }
  expected.resize(20);

  Words found;
  std::istringstream in(text_of(corpus));
  RandomJob(random).run([&](Job& job) {
    for (const KeptRow& row : answer_of(job, rare_analysis(), RareOptions{}, {&in}).rows) {
      found.push_back(fmt::format("{} {} {} {}\n", row[0], row[1], row[2], row[3].size()));
    }
  });
  CHECK(found == expected);
}

}  // namespace tfidf::testing
