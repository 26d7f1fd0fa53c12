// A program written against release 0.1.0, which uses every public name of that release. It must
// build and pass with every later one: if it breaks, mend the library and leave this file alone.
// Usage: program VERSION, in a folder where it may write.
#include <array>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <tfidf/error.hpp>
#include <tfidf/model.hpp>
#include <tfidf/options.hpp>
#include <tfidf/pipeline.hpp>
#include <tfidf/tfidf.hpp>
#include <tfidf/version.hpp>
#include <type_traits>

#define CHECK(...) check((__VA_ARGS__), #__VA_ARGS__, __LINE__)

// With the whole namespace in view, a new name that makes an old call ambiguous shows up here.
using namespace tfidf;

namespace {

using Strings = std::vector<std::string>;
using WeightOfTerm = std::map<std::string, double>;
using WeightsOfId = std::map<std::string, WeightOfTerm>;

const Strings trees{"oak oak elm", "oak yew"};
const WeightsOfId tree_weights{{"1", {{"oak", 0}, {"elm", std::log10(2.0) / 3}}},
                               {"2", {{"oak", 0}, {"yew", std::log10(2.0) / 2}}}};
const WeightOptions raw_counts{.tf = Tf::count, .idf = Idf::none};

void check(bool holds, const char* condition, int line) {
  if (holds) return;
  std::cerr << __FILE__ << ':' << line << ": failed: " << condition << '\n';
  std::exit(1);
}

template <class Exception, class Call>
bool fails_with(Call call) {
  try {
    call();
  } catch (const Exception& error) {
    return *error.what() != '\0';
  }
  return false;
}

bool nearly(double actual, double expected) {
  return std::abs(actual - expected) < 1e-12;
}

bool nearly(const WeightsOfId& actual, const WeightsOfId& expected) {
  if (actual.size() != expected.size()) return false;
  for (const auto& [id, row] : expected) {
    if (actual.at(id).size() != row.size()) return false;
    for (const auto& [term, weight] : row) {
      if (!nearly(actual.at(id).at(term), weight)) return false;
    }
  }
  return true;
}

OnDocument collect_into(WeightsOfId& rows) {
  return [&rows](const Document& document) {
    WeightOfTerm& row = rows[std::string(document.id)];
    for (const auto& [term, weight] : document.weights) row[std::string(term)] = weight;
  };
}

WeightsOfId weights_of(const Input& input, const Options& options = {}) {
  WeightsOfId rows;
  weigh(input, options, collect_into(rows));
  return rows;
}

WeightsOfId counts_in(const std::string& bytes, const InputOptions& input,
                      const TermOptions& terms = {}) {
  std::istringstream stream(bytes);
  return weights_of(Input::stream(stream), {input, terms, raw_counts});
}

WeightOfTerm terms_in(const std::string& line, const TermOptions& terms) {
  return counts_in(line, {}, terms).at("1");
}

WeightOfTerm first_tree_row(const WeightOptions& weights) {
  return weights_of(Input::strings(trees), {.weights = weights}).at("1");
}

void check_inputs() {
  const std::string plain_array[] = {trees[0], trees[1]};
  std::array<std::string, 2> array{trees[0], trees[1]};
  Strings changeable = trees;
  std::ofstream("trees.txt") << "oak oak elm\noak yew\n";
  std::ifstream stream("trees.txt");
  std::size_t taken = 0;
  const auto next = [&]() -> std::optional<std::string_view> {
    if (taken == trees.size()) return std::nullopt;
    return trees[taken++];
  };
  for (const Input& input :
       {Input::strings(trees), Input::strings(changeable), Input::strings(plain_array),
        Input::strings(array), Input::strings(std::span(array)), Input::strings(std::span(trees)),
        Input::strings({trees.data(), trees.size()}), Input::strings({trees.begin(), trees.end()}),
        Input::files({"trees.txt"}), Input::stream(stream), Input::generator(next)}) {
    CHECK(nearly(weights_of(input), tree_weights));
  }
  CHECK(nearly(weights_of(Input::strings(Strings(trees))), tree_weights));
  CHECK(nearly(weights_of(Input::strings(std::array{trees[0], trees[1]})), tree_weights));
  CHECK(weights_of(Input::strings({})).empty());
}

void check_input_options() {
  const WeightsOfId named{{"x", {{"oak", 2}}}};
  CHECK(counts_in("k,t\nx,oak oak\n", {Format::csv, {"t"}, "k"}) == named);
  CHECK(counts_in("k\tt\nx\toak oak\n", {Format::tsv, {"t"}, "k"}) == named);
  CHECK(counts_in(R"({"k":"x","t":"oak oak"})",
                  {.format = Format::json, .fields = {"t"}, .id = "k"}) == named);
  CHECK(counts_in("x|oak oak\n", {.format = Format::csv,
                                  .fields = {"2"},
                                  .id = "1",
                                  .delimiter = '|',
                                  .no_header = true}) == named);
  CHECK(counts_in("k,text\nxa,oak\nxb,oak\n",
                  {.format = Format::csv, .group_by = "k", .group_pattern = "^."}) == named);
  CHECK(counts_in("Oak\n oak\n", {.format = Format::lines, .record_start = "^O", .first_id = 7}) ==
        WeightsOfId{{"7", {{"oak", 2}}}});
  CHECK(counts_in("caf\xe9", {.encoding = "latin1"}) == WeightsOfId{{"1", {{"café", 1}}}});
  CHECK(fails_with<Error>([] { counts_in("a\xff b", {.strict = true}); }));
  CHECK(counts_in(R"({"id":"5","text":"#oak"} {"id":"6","text":"RT @a: b","retweeted_status":{}})",
                  {.format = Format::twitter, .skip_retweets = true}) ==
        WeightsOfId{{"5", {{"#oak", 1}}}});
  CHECK(weights_of(Input::files({"trees.txt"}), {{Format::files}, {}, raw_counts}) ==
        WeightsOfId{{"trees.txt", {{"oak", 3}, {"elm", 1}, {"yew", 1}}}});
}

void check_term_options() {
  std::ofstream("list.txt") << "oak\n";
  CHECK(terms_in("A Oak", {Tokenizer::words}) == WeightOfTerm{{"a", 1}, {"oak", 1}});
  CHECK(terms_in("A Oak", {Tokenizer::sklearn}) == WeightOfTerm{{"oak", 1}});
  CHECK(terms_in("#Oak", {Tokenizer::tweets}) == WeightOfTerm{{"#oak", 1}});
  CHECK(terms_in("10.0.0.1", {Tokenizer::logs}) == WeightOfTerm{{"<ip>", 1}});
  CHECK(terms_in("Oak!", {.tokenizer = Tokenizer::whitespace}) == WeightOfTerm{{"Oak!", 1}});
  CHECK(terms_in("cloak oak", {.terms = {"oak"}}) == WeightOfTerm{{"oak", 2}});
  CHECK(terms_in("cloak oak", {.terms_file = "list.txt"}) == WeightOfTerm{{"oak", 2}});
  CHECK(terms_in("東京", {.segmenter = Segmenter::icu}) == WeightOfTerm{{"東京", 1}});
  CHECK(terms_in("Oak 12", {.token_pattern = "[A-Z]", .keep_case = true}) ==
        WeightOfTerm{{"O", 1}});
  CHECK(terms_in("c++ 12", {.ignore_patterns = {"\\d+"}, .keep_patterns = {"c\\+\\+"}}) ==
        WeightOfTerm{{"c++", 1}});
#ifndef WITHOUT_STEMMER
  CHECK(terms_in("the oaks", {.stop_words = {"english"}, .stem = "english"}) ==
        WeightOfTerm{{"oak", 1}});
#endif
  CHECK(terms_in("oak elm", {.ngrams = NgramRange{2, 2}}) == WeightOfTerm{{"oak elm", 1}});
  CHECK(terms_in("ox", {.char_ngrams = NgramRange{.min = 3, .max = 3}}) ==
        WeightOfTerm{{" ox", 1}, {"ox ", 1}});
}

void check_weight_options() {
  const auto elm = [](const WeightOptions& weights) { return first_tree_row(weights).at("elm"); };
  const double smooth = std::log(1.5);
  CHECK(nearly(elm({Preset::textbook}), std::log10(2.0) / 3));
  CHECK(nearly(elm({Preset::sklearn}), (1 + smooth) / std::hypot(2, 1 + smooth)));
  CHECK(nearly(elm({Preset::gensim}), 1));
  CHECK(nearly(elm({Preset::spark}), smooth));
  CHECK(nearly(elm({.preset = Preset::bm25, .k1 = 2, .b = 0}), std::log(2.0) / 3));
  CHECK(nearly(elm({{}, Tf::relative, Idf::plain, 1, LogBase::two, Norm::none}), 2.0 / 3));
  CHECK(nearly(elm({{}, Tf::log, Idf::smooth, {}, LogBase::e}), smooth));
  CHECK(nearly(elm({{}, Tf::binary, Idf::none, {}, LogBase::ten, Norm::l1}), 0.5));
  CHECK(nearly(elm({.tf = Tf::augmented, .idf = Idf::probabilistic, .idf_offset = 1}), 0.75));
  CHECK(nearly(elm({.tf = Tf::bm25, .idf = Idf::bm25, .log_base = LogBase::two, .norm = Norm::l2}),
               (1 / 2.38) / std::hypot(1 / 2.38, 2 / 3.38 * std::log2(1.2))));

  const WeightOfTerm only_oak{{"oak", 0}};
  CHECK(first_tree_row({.min_df = 2}) == only_oak);
  CHECK(first_tree_row({.max_features = 1}) == only_oak);
  CHECK(first_tree_row({.vocabulary = "list.txt"}) == only_oak);
  CHECK(first_tree_row({.max_df = DfLimit(0.5)}).size() == 1 && elm({.max_df = 0.5}) > 0);
  CHECK(first_tree_row({.top = 1}).size() == 1 && elm({.top = 1}) > 0);
  const Strings with_blank{"oak", ""};
  CHECK(nearly(weights_of(Input::strings(with_blank), {.weights = {.count_blank = true}}),
               {{"1", {{"oak", std::log10(2.0)}}}, {"2", {}}}));
}

// A field that is moved, or added anywhere but last, changes what these mean.
void check_positional_initializers() {
  const InputOptions input{Format::csv, {"f"}, "i", ';', true, "r", "e", false, "g", "p", true, 9};
  CHECK(input.format == Format::csv && input.fields == Strings{"f"} && input.id == "i" &&
        input.delimiter == ';' && input.no_header && input.record_start == "r" &&
        input.encoding == "e" && !input.strict && input.group_by == "g" &&
        input.group_pattern == "p" && input.skip_retweets && input.first_id == 9);

  const TermOptions terms{
      Tokenizer::logs, {"t"}, "f", Segmenter::mecab, {"p"},   "d", "u", "r", true, {"i"},
      {"k"},           {"s"}, "l", {{1, 2}},         {{3, 4}}};
  CHECK(terms.tokenizer == Tokenizer::logs && terms.terms == Strings{"t"} &&
        terms.terms_file == "f" && terms.segmenter == Segmenter::mecab &&
        terms.pos == Strings{"p"} && terms.mecab_dictionary == "d" &&
        terms.mecab_user_dictionary == "u" && terms.token_pattern == "r" && terms.keep_case &&
        terms.ignore_patterns == Strings{"i"} && terms.keep_patterns == Strings{"k"} &&
        terms.stop_words == Strings{"s"} && terms.stem == "l" && terms.ngrams == NgramRange{1, 2} &&
        terms.char_ngrams == NgramRange{3, 4});

  const WeightOptions weights{Preset::spark, Tf::log, Idf::none, 1.0, LogBase::e, Norm::l1,
                              2.0,           0.5,     true,      3,   0.25,       4,
                              "v",           5,       false,     true};
  CHECK(weights.preset == Preset::spark && weights.tf == Tf::log && weights.idf == Idf::none &&
        weights.idf_offset == 1.0 && weights.log_base == LogBase::e && weights.norm == Norm::l1 &&
        weights.k1 == 2.0 && weights.b == 0.5 && weights.count_blank == true &&
        std::get<std::int64_t>(*weights.min_df) == 3 && std::get<double>(*weights.max_df) == 0.25 &&
        weights.max_features == 4U && weights.vocabulary == "v" && weights.top == 5U &&
        !weights.keep_unseen && weights.prune);

  const std::stop_source source;
  const Options options{
      input, terms, weights, {2, 3, "t"}, [](std::string_view) {}, source.get_token()};
  CHECK(options.input.first_id == 9 && options.terms.keep_case && options.weights.prune &&
        options.resources.threads == 2U && options.resources.memory == 3U &&
        options.resources.temp_dir == "t" && options.on_warning && options.stop.stop_possible());

  const TermWeight row[] = {{"oak", 0.5}, {.term = "elm", .weight = 2}};
  for (const Document& document :
       {Document{3, "x", row}, Document{.number = 3, .id = "x", .weights = row}}) {
    CHECK(document.number == 3 && document.id == "x" && document.weights[0].term == "oak" &&
          document.weights.back().weight == 2);
  }
}

void check_models() {
  const ResourceOptions resources{.threads = 2, .memory = 64 << 20, .temp_dir = "."};
  const std::span all(trees);
  const Model parts[] = {fit(Input::strings(all.first(1))), fit(Input::strings(all.last(1)), {})};
  merge(parts).save("trees.model");
  for (const Model& model :
       {Model::load("trees.model"), Model::load("trees.model", resources),
        merge(std::vector<Model>{parts[1], parts[0]}, {.resources = resources})}) {
    CHECK(model.document_count() == 2 && model.term_count() == 3);
    WeightsOfId rows;
    transform(model, Input::strings(trees), {}, collect_into(rows));
    CHECK(nearly(rows, tree_weights));
  }

  Model model = parts[0];
  model = fit(Input::strings(trees), {.weights = {.min_df = 2, .prune = true}});
  CHECK(model.term_count() == 1 && parts[0].term_count() == 2);

  WeightsOfId rows;
  transform(merge(parts), Input::strings(Strings{"ash"}), {.weights = {.keep_unseen = true}},
            collect_into(rows));
  CHECK(nearly(rows, {{"1", {{"ash", std::log10(4.0)}}}}));
}

void check_callbacks_and_errors() {
  static_assert(std::is_base_of_v<std::runtime_error, Error> &&
                std::is_base_of_v<Error, UsageError> && std::is_base_of_v<Error, Cancelled>);
  const Input input = Input::strings(trees);
  std::vector<std::uint64_t> numbers;
  weigh(input, {}, [&](const auto& document) { numbers.push_back(document.number); });
  CHECK(numbers == std::vector<std::uint64_t>{1, 2});

  std::string warnings;
  std::istringstream damaged("a\xff b\n");
  fit(Input::stream(damaged), {.on_warning = [&](std::string_view text) { warnings += text; }});
  CHECK(!warnings.empty());

  std::stop_source source;
  source.request_stop();
  CHECK(fails_with<Cancelled>([&] { fit(input, {.stop = source.get_token()}); }));
  CHECK(fails_with<UsageError>([&] { fit(input, {.terms = {.ngrams = NgramRange{2, 1}}}); }));
  CHECK(fails_with<Error>([] { Model::load("missing.model"); }));
  CHECK(fails_with<std::logic_error>(
      [&] { weigh(input, {}, [](const Document&) { throw std::logic_error("ours"); }); }));
  CHECK(Error("a").what() + std::string(UsageError("b").what()) + Cancelled("c").what() == "abc");
}

}  // namespace

int main(int argc, char** argv) {
  static_assert(noexcept(version()));
  CHECK(argc == 2 && version() == std::string_view(argv[1]));
  check_inputs();
  check_input_options();
  check_term_options();
  check_weight_options();
  check_positional_initializers();
  check_models();
  check_callbacks_and_errors();
}
