// The public interface, through the shared library.
#include <map>
#include <sstream>

#include "helpers/catch.hpp"
#include "helpers/temp_dir.hpp"
#include "tfidf/tfidf.hpp"

namespace tfidf::testing {
namespace {

using Table = std::map<std::string, std::map<std::string, double>>;

OnDocument into(Table& table) {
  return [&table](const Document& document) {
    auto& row = table[std::string(document.id)];
    for (const auto& [term, weight] : document.weights) row[std::string(term)] = weight;
  };
}

Table weighed(const Input& input, const Options& options = {}) {
  Table table;
  weigh(input, options, into(table));
  return table;
}

const std::vector<std::string>& fruit() {
  static const std::vector<std::string> lines{"リンゴ、リンゴ", "リンゴとゴリラ", "ゴリラとラッパ"};
  return lines;
}

}  // namespace

TEST_CASE("strings, streams and files give the reference example") {
  const Options options{.terms = {.terms = {"リンゴ", "ゴリラ", "ラッパ"}}};
  const Table expected{{"1", {{"リンゴ", 0.17609125905568124}}},
                       {"2", {{"リンゴ", 0.08804562952784062}, {"ゴリラ", 0.08804562952784062}}},
                       {"3", {{"ゴリラ", 0.08804562952784062}, {"ラッパ", 0.23856062735983122}}}};
  const std::string text = fruit()[0] + '\n' + fruit()[1] + '\n' + fruit()[2];
  std::istringstream stream(text);
  const TempDir directory;
  const Input strings = Input::strings(fruit());
  CHECK(weighed(strings, options) == expected);
  CHECK(weighed(strings, options) == expected);
  CHECK(weighed(Input::stream(stream), options) == expected);
  CHECK(weighed(Input::files({directory.write("fruit.txt", text)}), options) == expected);
  CHECK(weighed(Input::files({})).empty());
}

TEST_CASE("a string is one document, and a blank one keeps its row") {
  const std::vector<std::string> documents{"a\nb", "", "a"};
  CHECK(weighed(Input::strings(documents), {.weights = {.tf = Tf::count, .idf = Idf::none}}) ==
        Table{{"1", {{"a", 1}, {"b", 1}}}, {"2", {}}, {"3", {{"a", 1}}}});
}

TEST_CASE("models are fitted, merged, saved, loaded and used") {
  const std::span all(fruit());
  const std::vector parts{fit(Input::strings(all.first(1))), fit(Input::strings(all.subspan(1)))};
  const TempDir directory;
  merge(parts).save(directory.path("merged"));
  fit(Input::strings(all)).save(directory.path("whole"));
  CHECK(directory.read("merged") == directory.read("whole"));

  const Model model = Model::load(directory.path("merged"));
  CHECK(model.document_count() == 3);
  CHECK(model.term_count() == 4);
  Table table;
  transform(model, Input::strings(all), {}, into(table));
  CHECK(table == weighed(Input::strings(all)));
}

TEST_CASE("a saved model is compressed as its name says") {
  const TempDir directory;
  fit(Input::strings(fruit())).save(directory.path("m.gz"));
  CHECK(directory.read("m.gz").starts_with("\x1f\x8b"));
  CHECK(Model::load(directory.path("m.gz")).term_count() == 4);
}

TEST_CASE("a version 1 model opens whole") {
  const Model model = Model::load(TFIDF_FIXTURES "/version-1.model");
  CHECK(model.document_count() == 4);
  CHECK(model.term_count() == 13);

#ifdef TFIDF_HAS_STEMMER
  // Its stemmer, formula and df limit all show in this row.
  const std::vector<std::string> text{"Disks of the log full"};
  Table table;
  transform(model, Input::strings(text), {}, into(table));
  CHECK(table["1"] == std::map<std::string, double>{{"disk", 1}, {"full", 2}});
#endif
}

TEST_CASE("failures are exceptions, and warnings reach the callback") {
  CHECK_THROWS_AS(weighed(Input::files({"/no/file"})), Error);
  CHECK_THROWS_AS(weighed(Input::strings(fruit()), {.resources = {.memory = 1}}), UsageError);
  CHECK_THROWS_AS(merge({}), UsageError);
  CHECK_THROWS_AS(weigh(Input::strings(fruit()), {},
                        [](const Document& /*document*/) { throw std::domain_error("mine"); }),
                  std::domain_error);

  std::string warnings;
  std::istringstream damaged("caf\xe9\n");
  weighed(Input::stream(damaged), {.on_warning = [&](std::string_view text) { warnings += text; }});
  CHECK_THAT(warnings, contains("--encoding"));
}

TEST_CASE("a weight comes with its factors on request") {
  std::vector<WeightFactors> factors;
  const auto keep = [&](const Document& document) {
    factors.insert(factors.end(), document.factors.begin(), document.factors.end());
  };
  const Input input = Input::strings({{"oak elm oak oak", "oak"}});
  weigh(input, {}, keep);
  CHECK(factors.empty());
  weigh(input, {.weights = {.explain = true}}, keep);
  REQUIRE(factors.size() == 3);
  CHECK((factors[0].count == 3 && factors[0].df == 2 && factors[0].tf == 0.75));
  CHECK(factors[0].idf == 0);
}

TEST_CASE("a run can be cancelled, even on endless input") {
  std::stop_source source;
  int given = 0;
  const Input endless = Input::generator([&] {
    if (++given == 1000) source.request_stop();
    return "again and again";
  });
  CHECK_THROWS_AS(weighed(endless, {.stop = source.get_token()}), Cancelled);
}

TEST_CASE("the version is the project's") {
  CHECK(version() == TFIDF_EXPECTED_VERSION);
}

}  // namespace tfidf::testing
