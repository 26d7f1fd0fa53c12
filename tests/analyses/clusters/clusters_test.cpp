#include <sstream>

#include "helpers/answer.hpp"
#include "helpers/catch.hpp"
#include "helpers/naive_corpus.hpp"
#include "helpers/random_job.hpp"

namespace tfidf::testing {
namespace {

struct Clustered {
  Words clusters;
  std::map<std::uint64_t, std::uint64_t> cluster_by_document;
  bool operator==(const Clustered&) const = default;
};

Clustered clustered(std::mt19937& random, const NaiveCorpus& corpus,
                    const ClusterOptions& options) {
  Clustered result;
  std::istringstream in(text_of(corpus));
  RandomJob random_job(random, {.weights = {.preset = Preset::sklearn}});
  random_job.plan().reserved = 9'000'000;
  random_job.run([&](Job& job) {
    const Answer answer = answer_of(job, cluster_analysis(), options, {&in});
    for (const KeptRow& row : answer.rows)
      result.clusters.push_back(fmt::format("{} {} {} {}", row[0], row[1], row[2], row[4]));
    for (const KeptRow& row : answer.assignments)
      result.cluster_by_document[row.integer(0)] = row.integer(1);
  });
  return result;
}

}  // namespace

TEST_CASE("clusters do not depend on threads, batches or memory") {
  std::mt19937 random(GENERATE(range(0, 4)));
  const NaiveCorpus corpus = random_corpus(random, 1200, 4000);
  const ClusterOptions options{.clusters = 1 + static_cast<unsigned>(random() % 14),
                               .seed = random()};
  const Clustered first = clustered(random, corpus, options);
  CHECK(first.clusters.size() == options.clusters);
  CHECK((clustered(random, corpus, options) == first));
  CHECK((clustered(random, corpus, options) == first));
}

TEST_CASE("planted topics are found, and numbered by falling size") {
  std::mt19937 random(GENERATE(range(0, 4)));
  NaiveCorpus corpus;
  std::map<std::uint64_t, std::uint64_t> topics;
  for (std::uint64_t topic = 1; topic <= 5; ++topic) {
    for (std::uint64_t copy = 0; copy < 200 - 20 * topic; ++copy) {
      Words words{"common", fmt::format("topic{}", topic), random_term(random, 500)};
      for (int word = 0; word < 4; ++word)
        words.push_back(fmt::format("t{}w{}", topic, random() % 30));
      corpus.push_back({"", words});
      topics[corpus.size()] = topic;
    }
    corpus.emplace_back();
  }
  const Clustered found = clustered(random, corpus, {.clusters = 5, .top = 1, .seed = random()});
  CHECK((found.cluster_by_document == topics));
  CHECK_THAT(found.clusters.at(1), contains("2 160 topic2 common topic2 "));
}

TEST_CASE("copies of one document are one cluster") {
  std::mt19937 random(0);
  const Clustered found = clustered(random, NaiveCorpus(300, {"", {"oak", "elm"}}), {});
  CHECK(found.clusters == Words{"1 300 elm, oak oak elm "});
}

}  // namespace tfidf::testing
