// The jobs against a naive implementation, under memory plans small enough to take every path.
#include "pipeline/jobs.hpp"

#include <oneapi/tbb/global_control.h>

#include <cmath>
#include <set>
#include <sstream>

#include "helpers/catch.hpp"
#include "helpers/temp_dir.hpp"
#include "helpers/term_counts.hpp"
#include "output/io/output_file.hpp"
#include "output/output.hpp"
#include "pipeline/memory_plan.hpp"

namespace tfidf::testing {
namespace {

using Words = std::vector<std::string>;
struct NaiveDocument {
  std::string id;
  Words words;
};
using Corpus = std::vector<NaiveDocument>;

Corpus random_corpus(std::mt19937& random, int size, unsigned range) {
  Corpus corpus(size);
  for (int i = 0; i < size; ++i) {
    corpus[i].id = std::to_string(i + 1);
    corpus[i].words.resize(random() % 50 == 0 ? 90 : random() % 9);
    for (std::string& word : corpus[i].words) word = random_term(random, range);
  }
  return corpus;
}

std::string line_of(const NaiveDocument& document) {
  std::string line;
  for (const std::string& word : document.words) line += word + ' ';
  return line + '\n';
}

std::string text_of(const Corpus& corpus) {
  std::string text;
  for (const NaiveDocument& document : corpus) text += line_of(document);
  return text;
}

std::map<std::string, double> naive_idfs(const Corpus& corpus) {
  std::map<std::string, double> idfs;
  double n = 0;
  for (const NaiveDocument& document : corpus) {
    n += document.words.empty() ? 0 : 1;
    for (const auto& word : std::set(document.words.begin(), document.words.end())) ++idfs[word];
  }
  for (auto& entry : idfs) entry.second = std::log10(n / entry.second);
  return idfs;
}

std::string naive_rows(const Corpus& corpus, int precision = full_precision) {
  const auto idfs = naive_idfs(corpus);
  std::string rows;
  for (const auto& [id, words] : corpus) {
    std::map<std::string, double> counts;
    for (const std::string& word : words) ++counts[word];
    for (const std::string& word : words) {
      const double tf = std::exchange(counts[word], 0) / static_cast<double>(words.size());
      if (tf == 0) continue;
      const double weight = tf * idfs.at(word);
      rows += precision == full_precision
                  ? fmt::format("{}\t{}\t{}\n", id, word, weight)
                  : fmt::format("{}\t{}\t{:.{}g}\n", id, word, weight, precision);
    }
  }
  return rows;
}

/// Runs jobs with random threads, batch sizes and shares of memory.
class RandomRun {
 public:
  explicit RandomRun(std::mt19937& random, Options options = {}, Job job = Job::weigh) {
    const auto pick = [&](std::array<std::size_t, 3> sizes) { return sizes[random() % 3]; };
    options.terms.tokenizer = Tokenizer::whitespace;
    options.resources = {.threads = 1 + random() % 5, .temp_dir = directory_.path()};
    settings_ = resolve(options, job);
    plan_ = plan_memory(settings_);
    plan_.read.batch_bytes = pick({40, 700, 9000});
    plan_.lanes = {pick({1, 3, 8}), 30};
    plan_.output_lane_bytes = pick({100, 5000, 1'000'000});
    plan_.table_bytes = pick({120'000, 200'000, 9'000'000});
    plan_.spool_bytes = pick({0, 10'001, 9'000'000});
    plan_.sorter_bytes = pick({2000, 30'000, 9'000'000});
    plan_.group_bytes = pick({150'000, 150'000, 9'000'000});
  }

  std::string rows(const std::string& text, const ModelFile* model = nullptr,
                   int precision = full_precision) {
    std::istringstream in(text);
    OutputFile file(directory_.path("rows"), "-o");
    const auto writer = make_row_writer({.precision = precision}, {&file});
    if (model != nullptr) {
      run_transform(task_, *model, {&in}, *writer);
    } else {
      run_weigh(task_, {&in}, *writer);
    }
    file.commit();
    return directory_.read("rows");
  }

  std::string fit(const std::string& text) {
    std::istringstream in(text);
    std::string bytes;
    run_fit(task_, {&in}, [&](std::string_view part) { bytes += part; });
    return bytes;
  }

  std::string merge(const std::vector<std::string>& models) {
    std::string bytes;
    run_merge(
        task_, {}, model_in(models[0]), models.size() - 1,
        [&](std::size_t i) { return std::make_shared<ModelFile>(model_in(models[i + 1])); },
        [&](std::string_view part) { bytes += part; });
    return bytes;
  }

  const Task& task() const { return task_; }

 private:
  tbb::global_control threads_{tbb::global_control::max_allowed_parallelism, 5};
  TempDir directory_;
  Settings settings_;
  MemoryPlan plan_;
  Monitor monitor_;
  Task task_{settings_, monitor_, [](std::string_view /*warning*/) {}, {}, &plan_};
};

}  // namespace

TEST_CASE("the main job equals a naive implementation") {
  std::mt19937 random(GENERATE(range(0, 12)));
  const Corpus corpus = random_corpus(random, 1500, 20'000);
  CHECK((RandomRun(random).rows(text_of(corpus)) == naive_rows(corpus)));
}

TEST_CASE("digits worked out ahead stay with their rows, whatever comes between them") {
  std::mt19937 random(GENERATE(range(0, 8)));
  Corpus corpus = random_corpus(random, 600, 20'000);
  for (NaiveDocument& document : corpus) {
    if (random() % 100 == 0) document.words.resize(700);
    for (std::string& word : document.words) word = random_term(random, 20'000);
  }
  std::string table = "id\ttext\n";
  for (NaiveDocument& document : corpus) {
    document.id.append(random() % 36, 'x');
    table += document.id + '\t' + line_of(document);
  }
  const Options options{.input = {.format = Format::tsv, .id = "id"}};
  CHECK((RandomRun(random, options).rows(table, nullptr, 6) == naive_rows(corpus, 6)));
}

TEST_CASE("any sharding and merge order gives the model and the rows of a single run") {
  std::mt19937 random(GENERATE(range(0, 6)));
  const Corpus corpus = random_corpus(random, 1500, 20'000);
  std::vector<std::string> shards(1 + random() % 6);
  for (const NaiveDocument& document : corpus)
    shards[random() % shards.size()] += line_of(document);
  for (std::string& shard : shards) shard = RandomRun(random).fit(shard);
  shards.resize(shards.size() + 1 + random() % 2 * 200, RandomRun(random).fit(""));
  std::shuffle(shards.begin(), shards.end(), random);

  const std::string merged = RandomRun(random).merge(shards);
  CHECK((merged == RandomRun(random).fit(text_of(corpus))));
  const ModelFile model = model_in(merged);
  CHECK((RandomRun(random).rows(text_of(corpus), &model) == naive_rows(corpus)));
}

TEST_CASE("counts past 32 bits merge and weigh exactly, and past 64 bits are refused") {
  std::mt19937 random(0);
  const std::uint64_t df = 3'000'000'000;
  const std::string half = model_bytes({{df * 100, 0}}, {{"a", {df, df * 2}}});
  const std::string whole = RandomRun(random).merge({half, half});
  const ModelFile model = model_in(whole);
  CHECK(collect(walk_of(model.terms())) == CountMap{{"a", {df * 2, df * 4}}});
  CHECK(RandomRun(random).rows("a\n", &model) == "1\ta\t2\n");

  const std::string full = model_bytes({{1, 0}}, {{"a", {1, ~std::uint64_t{0}}}});
  CHECK_THAT(message_of([&] { RandomRun(random).merge({full, full}); }), contains("64 bits"));
}

TEST_CASE("grouping equals joining each group's terms first") {
  std::mt19937 random(GENERATE(range(0, 12)));
  const unsigned key_range = std::array{3, 60, 1'000'000}[random() % 3];
  std::string text = "key\ttext\n";
  Corpus groups;
  std::map<std::string, std::size_t> places;
  for (const NaiveDocument& record : random_corpus(random, 3000, 600)) {
    const std::string key = "k" + std::to_string(random() % (1 + random() % key_range) % 2500);
    text += key + '\t' + line_of(record);
    if (places.try_emplace(key, groups.size()).second) groups.push_back({key});
    Words& words = groups[places[key]].words;
    words.insert(words.end(), record.words.begin(), record.words.end());
  }
  const Options options{.input = {.format = Format::tsv, .group_by = "key"}};
  CHECK((RandomRun(random, options).rows(text) == naive_rows(groups)));
  const std::string bytes = RandomRun(random, options).fit(text);
  const ModelFile model = model_in(bytes);
  CHECK((RandomRun(random, options).rows(text, &model) == naive_rows(groups)));
}

TEST_CASE("rare equals sorting all distinct sets of terms") {
  std::mt19937 random(GENERATE(range(0, 8)));
  Corpus corpus = random_corpus(random, 150, 300);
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
  run_rare(RandomRun(random, {}, Job::rare).task(), nullptr, {&in}, [&](const auto& results) {
    results([&](const RareDocument& rare) {
      found.push_back(
          fmt::format("{} {} {} {}\n", rare.id, rare.score, rare.repeats, rare.text.size()));
    });
  });
  CHECK(found == expected);
}

}  // namespace tfidf::testing
