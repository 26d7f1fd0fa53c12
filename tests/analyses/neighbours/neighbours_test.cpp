#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <sstream>

#include "helpers/answer.hpp"
#include "helpers/catch.hpp"
#include "helpers/naive_corpus.hpp"
#include "helpers/random_job.hpp"

namespace tfidf::testing {
namespace {

/// Random documents, and many copies of them that are shuffled or slightly changed.
NaiveCorpus corpus_with_near_copies(std::mt19937& random) {
  const unsigned range = std::array{12, 300, 3000}[random() % 3];
  NaiveCorpus corpus = random_corpus(random, 50, range);
  // Long documents are searched in another way.
  const bool is_long = random() % 3 == 0;
  for (NaiveDocument& document : corpus) {
    for (unsigned more = is_long ? random() % 90 : 0; more > 0; --more) {
      document.words.push_back(random_term(random, range));
    }
  }
  for (int copy = 0; copy < 110; ++copy) {
    Words words = corpus[random() % (copy % 4 == 0 ? 3 : corpus.size())].words;
    std::shuffle(words.begin(), words.end(), random);
    if (random() % 4 == 0 && !words.empty()) words.pop_back();
    if (random() % 4 == 0) words.push_back(random_term(random, range));
    if (random() % 4 == 0) words.push_back(fmt::format("link{}", copy));
    corpus.push_back({{}, words});
  }
  std::shuffle(corpus.begin(), corpus.end(), random);
  return corpus;
}

/// A random corpus, formula and threshold, with every cosine worked out the slow way.
class CosineOracle {
 public:
  explicit CosineOracle(std::mt19937& random) : corpus(corpus_with_near_copies(random)) {
    const double any_score = static_cast<double>(random() % 1000) / 1000;
    min_score = std::array{0.0, 0.5, 0.9, 1.0, any_score, any_score}[random() % 6];
    // These give idfs that are negative, zero, or the same for all terms.
    const double offset = std::array{0.0, 0.0, 1.0, -1.0}[random() % 4];
    const bool with_idf = random() % 4 != 0;
    options_.weights.idf = with_idf ? Idf::plain : Idf::none;
    options_.weights.idf_offset = offset;

    const auto idfs = naive_idfs(corpus);
    std::map<std::string, std::size_t> columns;
    for (const NaiveDocument& document : corpus) {
      auto& vector = vectors_.emplace_back();
      for (const auto& word : document.words) {
        const std::size_t column = columns.emplace(word, columns.size()).first->second;
        vector[column] += (with_idf ? idfs.at(word) : 1) + offset;
      }
      double mass = 0;
      for (const auto& cell : vector) mass += cell.second * cell.second;
      for (auto& cell : vector) cell.second /= mass > 0 ? std::sqrt(mass) : 1;
    }
  }

  /// Nothing unless the two share a term and reach `min_score`.
  std::optional<double> score(std::size_t a, std::size_t b) const {
    std::optional<double> sum;
    for (const auto& [column, weight] : vectors_[a]) {
      const auto found = vectors_[b].find(column);
      if (found != vectors_[b].end()) sum = sum.value_or(0) + weight * found->second;
    }
    if (!sum || *sum < min_score - 1e-9) return std::nullopt;
    return std::round(*sum * 1e12) / 1e12;
  }

  /// The least memory holds a few vectors at a time, and the most holds all.
  void run(std::mt19937& random, const std::function<void(Job&)>& work) const {
    RandomJob job(random, options_);
    job.plan().reserved = std::array{2000, 10'000, 50'000, 300'000, 9'000'000}[random() % 5];
    job.run(work);
  }

  NaiveCorpus corpus;
  double min_score = 0;

 private:
  Options options_;
  std::vector<std::map<std::size_t, double>> vectors_;
};

struct ScoredPairs {
  std::vector<std::pair<std::uint64_t, std::uint64_t>> numbers;
  std::vector<double> scores;
};

/// The neighbours of the first `queries` documents among those from `first_target` on.
ScoredPairs naive_neighbours(const CosineOracle& oracle, std::uint64_t count, std::size_t queries,
                             std::size_t first_target) {
  ScoredPairs pairs;
  for (std::size_t query = 0; query < queries; ++query) {
    std::vector<std::pair<double, std::size_t>> ranked;
    for (std::size_t other = first_target; other < oracle.corpus.size(); ++other) {
      const auto score = oracle.score(query, other);
      if (score && other != query) ranked.emplace_back(-*score, other);
    }
    std::sort(ranked.begin(), ranked.end());
    ranked.resize(std::min<std::uint64_t>(count, ranked.size()));
    for (const auto& [score, other] : ranked) {
      pairs.numbers.emplace_back(query + 1, other - first_target + 1);
      pairs.scores.push_back(-score);
    }
  }
  return pairs;
}

}  // namespace

TEST_CASE("similar equals scoring every pair, within a file and from one file to another") {
  std::mt19937 random(GENERATE(range(0, 24)));
  const CosineOracle oracle(random);
  const NaiveCorpus& corpus = oracle.corpus;
  const SimilarOptions options{std::array<std::uint64_t, 4>{1, 2, 10, all_results}[random() % 4],
                               oracle.min_score};
  const TempDir directory;
  const std::size_t queries = random() % 3 == 0 ? 70 : corpus.size();
  std::vector<Origin> inputs{
      Words{directory.write("input", text_of({corpus.begin(), corpus.begin() + queries}))}};
  if (queries < corpus.size()) {
    inputs.emplace_back(
        Words{directory.write("to", text_of({corpus.begin() + queries, corpus.end()}))});
  }
  const auto find = [&] {
    ScoredPairs found;
    oracle.run(random, [&](Job& job) {
      for (const KeptRow& row : answer_of(job, similar_analysis(), options, inputs).rows) {
        found.numbers.emplace_back(row.integer(0), row.integer(1));
        found.scores.push_back(row.score(2));
      }
    });
    return found;
  };

  const ScoredPairs expected =
      naive_neighbours(oracle, options.top, queries, inputs.size() > 1 ? queries : 0);
  const ScoredPairs found = find();
  REQUIRE(found.numbers == expected.numbers);
  CHECK(std::ranges::equal(found.scores, expected.scores,
                           [](double a, double b) { return std::abs(a - b) < 1e-11; }));
  CHECK(find().scores == found.scores);
}

TEST_CASE("dedupe equals comparing each document with all the kept ones") {
  std::mt19937 random(GENERATE(range(100, 120)));
  const CosineOracle oracle(random);
  const NaiveCorpus& corpus = oracle.corpus;

  std::map<std::size_t, std::uint64_t> repeats_of;
  Words expected;
  for (std::size_t document = 0; document < corpus.size(); ++document) {
    if (corpus[document].words.empty()) continue;
    const auto match = std::ranges::find_if(repeats_of, [&](const auto& kept) {
      return oracle.score(document, kept.first).has_value();
    });
    const std::size_t kept = match != repeats_of.end() ? match->first : document;
    ++repeats_of[kept];
    expected.push_back(fmt::format("{} repeats {}", document + 1, kept + 1));
  }
  for (const auto& [kept, repeats] : repeats_of) {
    expected.push_back(fmt::format("{} x{} {}", kept + 1, repeats, line_of(corpus[kept])));
  }

  Words found;
  std::istringstream in(text_of(corpus));
  oracle.run(random, [&](Job& job) {
    const Answer answer = answer_of(job, dedupe_analysis(), DedupeOptions{oracle.min_score}, {&in});
    for (const KeptRow& row : answer.assignments) found.push_back(row[0] + " repeats " + row[1]);
    for (const KeptRow& row : answer.rows)
      found.push_back(fmt::format("{} x{} {}\n", row[0], row[1], row[2]));
  });
  CHECK(found == expected);
}

}  // namespace tfidf::testing
