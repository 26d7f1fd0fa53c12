// The jobs against a naive implementation, under memory plans small enough to take every path.
#include <sstream>

#include "helpers/catch.hpp"
#include "helpers/naive_corpus.hpp"
#include "helpers/random_job.hpp"
#include "output/io/output_file.hpp"
#include "output/output.hpp"
#include "pipeline/corpus.hpp"
#include "pipeline/vectorizer_core.hpp"

namespace tfidf::testing {
namespace {

std::string naive_rows(const NaiveCorpus& corpus, int precision = full_precision) {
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

std::string written(const std::function<void(RowWriter&)>& write, int precision = full_precision) {
  const TempDir directory;
  OutputFile file(directory.path("rows"), "-o");
  write(*make_row_writer({.precision = precision}, {&file}));
  file.commit();
  return directory.read("rows");
}

class RandomRun : RandomJob {
 public:
  using RandomJob::RandomJob;

  std::string rows(const std::string& text, const ModelFile* model = nullptr,
                   int precision = full_precision) {
    std::istringstream in(text);
    const auto write = [&](RowWriter& writer) {
      run([&](Job& job) {
        if (model == nullptr) return weigh_documents(job, {{{&in, job.settings.input}}}, writer);
        transform_documents(job, std::make_shared<ModelFile>(*model), {{{&in, job.settings.input}}},
                            writer);
      });
    };
    return written(write, precision);
  }

  std::string fit(const std::string& text) {
    std::istringstream in(text);
    std::string bytes;
    run([&](Job& job) {
      fit_model(job, {{{&in, job.settings.input}}}, [&](std::string_view part) { bytes += part; });
    });
    return bytes;
  }

  std::string merge(const std::vector<std::string>& models) {
    std::string bytes;
    run([&](Job& job) {
      merge_models(
          job, {}, model_in(models[0]), models.size() - 1,
          [&](std::size_t i) { return std::make_shared<ModelFile>(model_in(models[i + 1])); },
          [&](std::string_view part) { bytes += part; });
    });
    return bytes;
  }
};

}  // namespace

TEST_CASE("the main job equals a naive implementation") {
  std::mt19937 random(GENERATE(range(0, 12)));
  const NaiveCorpus corpus = random_corpus(random, 1500, 20'000);
  CHECK((RandomRun(random).rows(text_of(corpus)) == naive_rows(corpus)));
}

TEST_CASE("digits worked out ahead stay with their rows, whatever comes between them") {
  std::mt19937 random(GENERATE(range(0, 8)));
  NaiveCorpus corpus = random_corpus(random, 600, 20'000);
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
  const NaiveCorpus corpus = random_corpus(random, 1500, 20'000);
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
  NaiveCorpus groups;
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

TEST_CASE("a corpus gives the same rows, vocabulary and model after any number of replays") {
  std::mt19937 random(GENERATE(range(0, 8)));
  const std::string text = text_of(random_corpus(random, 1500, 20'000));
  const Options options{.weights = {.max_features = 900}};
  const std::string expected_rows = RandomRun(random, options).rows(text);
  const std::string expected_model = RandomRun(random, options).fit(text);
  std::vector<std::string> rows;
  std::vector<std::string> vocabularies;
  std::string model;
  RandomJob(random, options).run([&](Job& job) {
    std::istringstream in(text);
    Corpus corpus(job, {{{&in, job.settings.input}}}, {Keep::rows_and_columns});
    for (int replay = 0; replay < 3; ++replay) {
      std::string& listed = vocabularies.emplace_back();
      corpus.vocabulary().entries()([&](const VocabularyEntry& entry) {
        listed += fmt::format("{} {} {}\n", entry.term, entry.df, entry.total);
      });
      rows.push_back(written([&](RowWriter& writer) { corpus.write(writer); }));
    }
    save_model(job, corpus, [&](std::string_view part) { model += part; });
  });
  CHECK((rows == Words(3, expected_rows)));
  CHECK((vocabularies == Words(3, vocabularies[0])));
  CHECK(std::ranges::count(vocabularies[0], '\n') == 900);
  CHECK((model == expected_model));
}

}  // namespace tfidf::testing
