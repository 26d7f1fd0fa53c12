#include <array>
#include <map>
#include <random>
#include <sstream>
#include <thread>

#include "helpers/catch.hpp"
#include "tfidf/tfidf.hpp"

namespace tfidf::testing {
namespace {

using Matrix = std::vector<std::map<std::uint64_t, double>>;

/// Throws if a batch is out of order or its columns do not ascend, since any thread may call it.
OnRows append_to(Matrix& matrix, bool counts_on = true) {
  return [&matrix, counts_on](const RowBatch& batch) {
    if (batch.first_row != (counts_on ? matrix.size() : 0)) throw Error("wrong first row");
    for (std::size_t row = 0; row < batch.size(); ++row) {
      auto& cells = matrix.emplace_back();
      for (std::uint64_t at = batch.offsets[row]; at < batch.offsets[row + 1]; ++at) {
        if (!cells.empty() && cells.rbegin()->first >= batch.columns[at]) throw Error("unsorted");
        cells[batch.columns[at]] = batch.weights[at];
      }
    }
  };
}

std::vector<std::string> random_documents(unsigned seed, std::size_t count) {
  std::mt19937 random(seed);
  std::vector<std::string> documents(count);
  for (std::string& text : documents) {
    for (auto words = random() % 12; words > 0; --words) {
      text += "w" + std::to_string(random() % (1 + random() % 3000)) + ' ';
    }
  }
  return documents;
}

}  // namespace

TEST_CASE("a vectorizer lists its columns with df and idf") {
  const Vectorizer vectorizer(fit(Input::strings({{"oak elm oak", "oak", "yew", "ash yew"}})),
                              {.weights = {.log_base = LogBase::two, .max_features = 3}});
  std::ostringstream listed;
  vectorizer.for_each_column([&](const VocabularyEntry& entry) {
    listed << entry.term << ' ' << entry.df << ' ' << entry.total << ' ' << entry.idf << ';';
  });
  CHECK(listed.str() == "ash 1 1 2;oak 2 3 1;yew 2 2 1;");
  CHECK(vectorizer.column_count() == 3);

  Matrix matrix;
  vectorizer.transform(Input::strings({{"yew fir ash", "", "oak"}}), append_to(matrix));
  CHECK(matrix == Matrix{{{0, 1.0}, {2, 0.5}}, {}, {{1, 1.0}}});
}

TEST_CASE("many threads share one vectorizer, and get the rows of transform") {
  const Options options{.weights = {.preset = Preset::sklearn, .min_df = DfLimit(2)}};
  const Model model = fit(Input::strings(random_documents(1, 2000)), options);
  const Vectorizer vectorizer(model);
  std::map<std::string, std::uint64_t, std::less<>> columns;
  vectorizer.for_each_column(
      [&](const VocabularyEntry& entry) { columns.emplace(entry.term, columns.size()); });

  const std::vector<std::string> documents = random_documents(2, 500);
  Matrix expected;
  transform(model, Input::strings(documents), {}, [&](const Document& document) {
    auto& cells = expected.emplace_back();
    for (const auto& [term, weight] : document.weights) cells[columns.find(term)->second] = weight;
  });

  std::array<Matrix, 6> results;
  {
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (std::size_t index = 0; index < results.size(); ++index) {
      threads.emplace_back([&, index] {
        Matrix& matrix = results[index];
        if (index % 2 == 0)
          return vectorizer.transform(Input::strings(documents), append_to(matrix));
        for (const std::string& text : documents)
          vectorizer.transform(text, append_to(matrix, false));
      });
    }
  }
  for (const Matrix& matrix : results) CHECK((matrix == expected));
}

TEST_CASE("a vectorizer cleans a document as its model's were cleaned") {
  const Vectorizer vectorizer(
      fit(Input::strings({{"b elm nelm oak"}}), {.input = {.unescape = true, .strip_html = true}}),
      {.weights = {.tf = Tf::count, .idf = Idf::none}});
  const std::string document = R"(<b>oak</b>\nelm)";
  Matrix matrix;
  vectorizer.transform(document, append_to(matrix, false));
  vectorizer.transform(Input::strings({{document}}), append_to(matrix, false));
  CHECK(matrix == Matrix{{{1, 1.0}, {3, 1.0}}, {{1, 1.0}, {3, 1.0}}});
}

TEST_CASE("a row batch has the ids of its documents") {
  const Vectorizer vectorizer(fit(Input::strings({{"oak", "elm"}})),
                              {.input = {.format = Format::csv, .id = "id"}});
  std::istringstream table("id,text\nfirst,oak\n,elm\n");
  std::vector<std::string> ids;
  vectorizer.transform(Input::stream(table), [&](const RowBatch& batch) {
    ids.insert(ids.end(), batch.ids.begin(), batch.ids.end());
  });
  CHECK(ids == std::vector<std::string>{"first", ""});
}

TEST_CASE("a vectorizer reports damage and misuse, and stays usable") {
  const Model model = fit(Input::strings({{"oak", "elm"}}));
  std::string warning;
  const Vectorizer vectorizer(model,
                              {.weights = {.tf = Tf::count, .idf = Idf::none},
                               .resources = {.memory = 64 << 20},
                               .on_warning = [&](std::string_view text) { warning = text; }});
  Matrix matrix;
  const OnRows append = append_to(matrix, false);
  CHECK_THAT(message_of([&] { vectorizer.transform(std::string(5 << 20, 'a'), append); }),
             contains("--memory"));
  std::stop_source stop;
  stop.request_stop();
  CHECK_THROWS_AS(vectorizer.transform(Input::strings({{"oak"}}), append, stop.get_token()),
                  Cancelled);
  vectorizer.transform("oak\xffoak", append);
  CHECK(matrix == Matrix{{{1, 2.0}}});
  CHECK_THAT(warning, contains("invalid UTF-8"));

  CHECK_THROWS_AS(Vectorizer(model, {.input = {.strict = true}}).transform("\xff", append), Error);
  CHECK_THROWS_AS(Vectorizer(model, {.weights = {.keep_unseen = true}}), UsageError);
}

TEST_CASE("an input keeps the strings of a temporary") {
  const std::string oak(100, 'o');
  const std::string elm(100, 'e');
  const auto constant = [&]() -> std::add_const_t<std::vector<std::string>> { return {oak, elm}; };
  const std::array letters{oak.c_str(), elm.c_str()};  // as literals would be given
  const std::array inputs{Input::strings(std::vector{oak, elm}),
                          Input::strings(std::array{oak, elm}), Input::strings({{oak, elm}}),
                          Input::strings({{letters[0], letters[1]}}), Input::strings(constant())};
  for (const Input& input : inputs) {
    for (int run = 0; run < 2; ++run) {
      std::string terms;
      weigh(input, {}, [&](const Document& document) { terms += document.weights[0].term; });
      CHECK(terms == oak + elm);
    }
  }
}

}  // namespace tfidf::testing
