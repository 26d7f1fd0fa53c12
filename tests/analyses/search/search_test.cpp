#include <sstream>

#include "helpers/answer.hpp"
#include "helpers/catch.hpp"
#include "helpers/naive_corpus.hpp"
#include "helpers/random_job.hpp"

namespace tfidf::testing {
namespace {

using Weights = std::map<std::string, double>;

/// BM25 or, with `cosine`, scikit-learn's weights, of the terms that `min_df` documents hold.
class NaiveWeigher {
 public:
  NaiveWeigher(const NaiveCorpus& corpus, bool cosine, double min_df) : cosine_(cosine) {
    for (const auto& [id, words] : corpus) {
      documents_ += cosine || !words.empty() ? 1 : 0;
      for (const auto& word : std::set(words.begin(), words.end())) ++dfs_[word];
    }
    std::erase_if(dfs_, [&](const auto& entry) { return entry.second < min_df; });
    for (const auto& [id, words] : corpus) {
      for (const auto& word : words) mean_length_ += dfs_.contains(word) ? 1 / documents_ : 0;
    }
  }

  Weights counts(const Words& words) const {
    Weights kept;
    for (const auto& word : words) {
      if (dfs_.contains(word)) ++kept[word];
    }
    return kept;
  }

  Weights weights(const Words& words) const {
    Weights row = counts(words);
    double length = 0;
    double square = 0;
    for (const auto& [word, count] : row) length += count;
    for (auto& [word, weight] : row) {
      const double df = dfs_.at(word);
      weight *= cosine_ ? std::log((1 + documents_) / (1 + df)) + 1
                        : std::log(1 + (documents_ - df + 0.5) / (df + 0.5)) /
                              (weight + 1.2 * (0.25 + 0.75 * length / mean_length_));
      square += weight * weight;
    }
    for (auto& entry : row) entry.second /= cosine_ ? std::sqrt(square) : 1;
    return row;
  }

 private:
  bool cosine_;
  Weights dfs_;
  double documents_ = 0;
  double mean_length_ = 0;
};

}  // namespace

TEST_CASE("search equals scoring every document for every query") {
  const int seed = GENERATE(range(0, 12));
  std::mt19937 random(seed);
  const bool cosine = seed % 3 == 1;
  const std::int64_t min_df = seed % 2 == 1 ? 3 : 0;
  const std::size_t top = std::array{1, 7, 100'000}[random() % 3];
  NaiveCorpus corpus = random_corpus(random, 500, 3000);
  for (int copy = 0; copy < 300; ++copy) {
    Words words = corpus[random() % 40].words;
    std::shuffle(words.begin(), words.end(), random);
    corpus.push_back({std::to_string(corpus.size() + 1), words});
  }
  NaiveCorpus queries = random_corpus(random, 12, 300);
  // A file of queries is refused at its first NUL.
  for (NaiveDocument& query : queries) {
    for (std::string& word : query.words) std::erase(word, '\0');
  }

  const NaiveWeigher weigher(corpus, cosine, static_cast<double>(min_df));
  std::vector<Weights> rows;
  for (const NaiveDocument& document : corpus) rows.push_back(weigher.weights(document.words));
  Words expected;
  for (const auto& [number, words] : queries) {
    std::set<std::pair<long, std::size_t>> ranking;
    const Weights query = cosine ? weigher.weights(words) : weigher.counts(words);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      double score = 0;
      for (const auto& [word, factor] : query)
        score += rows[row].contains(word) ? factor * rows[row][word] : 0;
      if (score > 0) ranking.emplace(-std::lround(score * 1e9), row);
    }
    for (auto hit = ranking.begin();
         hit != std::next(ranking.begin(), std::min(top, ranking.size())); ++hit) {
      expected.push_back(fmt::format("{} {} {} {}", number, hit->second + 1, -hit->first,
                                     line_of(corpus[hit->second])));
    }
  }

  Options options{.weights = {.preset = cosine ? Preset::sklearn : Preset::bm25}};
  if (min_df > 0) options.weights.min_df = min_df;
  const TempDir directory;
  std::istringstream in(text_of(corpus));
  Words found;
  RandomJob random_job(random, options);
  random_job.plan().reserved = 9'000'000;
  random_job.run([&](Job& job) {
    const Words paths{directory.write("queries", text_of(queries))};
    for (const KeptRow& row :
         answer_of(job, search_analysis(), SearchOptions{.top = top}, {&in, paths}).rows) {
      found.push_back(
          fmt::format("{} {} {} {}\n", row[0], row[1], std::lround(row.score(2) * 1e9), row[3]));
    }
  });
  CHECK_FALSE(expected.empty());
  CHECK((found == expected));
}

TEST_CASE("the best few are the first of all hits, however many documents are alike") {
  const int seed = GENERATE(range(0, 12));
  std::mt19937 random(seed);
  const Words words{"x", "b", "c", "d", "the", "a-term-too-long-for-a-key"};
  std::string text;
  for (int document = 0; document < 2000; ++document) {
    const std::size_t length = random() % (document % 10 == 0 ? 70 : 5);
    for (std::size_t word = 0; word < length; ++word) text += words[random() % words.size()] + ' ';
    text += '\n';
  }
  const std::array queries{"x", "b x", "c a-term-too-long-for-a-key c d", "\"x b\" c"};
  Options options{.weights = {.preset = Preset::bm25}};
  if (seed % 3 == 1) options.weights.tf = Tf::binary;
  if (seed % 3 == 2) options.terms.stop_words = Words{"english"};
  const auto hits = [&](std::uint64_t top) {
    std::istringstream in(text);
    Words found;
    RandomJob random_job(random, options);
    random_job.plan().reserved = 9'000'000;
    random_job.run([&](Job& job) {
      const SearchOptions own{.query = queries[seed % queries.size()], .top = top};
      for (const KeptRow& row : answer_of(job, search_analysis(), own, {&in}).rows) {
        found.push_back(fmt::format("{} {} {}", row[1], row.score(2), row[3]));
      }
    });
    return found;
  };
  const Words all = hits(100'000);
  REQUIRE(all.size() > 60);
  for (const int top : {1, 4, 60}) CHECK(hits(top) == Words(all.begin(), all.begin() + top));
}

}  // namespace tfidf::testing
