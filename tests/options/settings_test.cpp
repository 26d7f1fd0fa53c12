#include "options/settings.hpp"

#include <cmath>
#include <filesystem>
#include <limits>
#include <random>

#include "helpers/catch.hpp"
#include "helpers/temp_dir.hpp"
#include "options/spelling.hpp"
#include "support/size.hpp"
#include "tfidf/error.hpp"

namespace tfidf {
namespace {

using testing::contains;
using testing::message_of;
using namespace std::string_literals;

constexpr Purpose for_model{.writes_model = true};
constexpr Purpose for_rows{};
constexpr Purpose for_logs{.defaults = {.tokenizer = Tokenizer::logs}};

std::string refusal(const Options& options, const Purpose& purpose = for_rows,
                    const Recipe* model = nullptr) {
  return message_of<UsageError>([&] { resolve(options, purpose, model); });
}

Options many_options() {
  return {.terms = {.tokenizer = Tokenizer::tweets,
                    .segmenter = Segmenter::mecab,
                    .pos = {"名詞", "動詞"},
                    .mecab_dictionary = "dic",
                    .keep_case = true,
                    .ignore_patterns = {"b", "a"},
                    .keep_patterns = {std::string(200, 'k')},
                    .stop_words = {"english", "japanese"},
                    .stem = "english",
                    .ngrams = NgramRange{1, 3}},
          .weights = {.preset = Preset::bm25,
                      .idf_offset = -0.1,
                      .k1 = 2,
                      .min_df = DfLimit(2),
                      .max_df = DfLimit(1.0),
                      .max_features = 9}};
}

TEST_CASE("an option beats the preset, which beats the model") {
  const Recipe model =
      resolve({.weights = {.preset = Preset::sklearn, .min_df = DfLimit(2)}}, for_model);
  CHECK(resolve({}, for_rows, &model).formula.idf_offset == 1);

  const Settings settings =
      resolve({.weights = {.preset = Preset::spark, .tf = Tf::log}}, for_rows, &model);
  CHECK(settings.formula.tf == Tf::log);
  CHECK(settings.formula.idf_offset == 0);
  CHECK(settings.formula.norm == Norm::none);
  CHECK(settings.limits.min_df == DfLimit(2));
  CHECK(settings.terms.tokenizer == Tokenizer::sklearn);
}

TEST_CASE("the tokenizer comes from the option, model, preset, format or command") {
  Options options;
  const auto chosen = [&](const Recipe* model = nullptr) {
    return resolve(options, for_logs, model).terms.tokenizer;
  };
  CHECK(chosen() == Tokenizer::logs);
  options.input.format = Format::twitter;
  CHECK(chosen() == Tokenizer::tweets);
  options.weights.preset = Preset::sklearn;
  CHECK(chosen() == Tokenizer::sklearn);
  const Recipe model;
  CHECK(chosen(&model) == Tokenizer::words);
  options.terms.tokenizer = Tokenizer::whitespace;
  CHECK(chosen() == Tokenizer::whitespace);
  CHECK_THAT(refusal(options, for_logs, &model), contains("--tokenizer conflicts"));
}

TEST_CASE("one set of options serves fit, merge and transform") {
  Options options = many_options();
  options.weights.top = 3;
  options.weights.keep_unseen = true;
  const Settings fitted = resolve(options, for_model);
  CHECK_FALSE(fitted.top);
  CHECK(encode(resolve(options, for_model, &fitted)) == encode(fitted));
  CHECK(resolve(options, for_rows, &fitted).top == 3U);

  options.terms.stop_words = {"english"};
  CHECK_THAT(refusal(options, for_rows, &fitted), contains("--stop-words conflicts"));
}

TEST_CASE("values out of range and contradictions are refused by name") {
  const std::vector<std::pair<std::string, Options>> cases{
      {"--idf-offset", {.weights = {.idf_offset = std::nan("")}}},
      {"--idf-offset", {.weights = {.idf_offset = -1e7}}},
      {"--k1", {.weights = {.tf = Tf::bm25, .k1 = -1}}},
      {"--k1", {.weights = {.k1 = 1}}},
      {"--b", {.weights = {.tf = Tf::bm25, .b = 1.5}}},
      {"--min-df", {.weights = {.min_df = DfLimit(1.5)}}},
      {"--min-df", {.weights = {.min_df = DfLimit(5), .max_df = DfLimit(2)}}},
      {"--max-df", {.weights = {.max_df = DfLimit(0)}}},
      {"--max-features", {.weights = {.max_features = 0}}},
      {"--top", {.weights = {.top = 0}}},
      {"--keep-unseen", {.weights = {.keep_unseen = true}}},
      {"--prune", {.weights = {.min_df = DfLimit(2), .prune = true}}},
      {"--ngrams", {.terms = {.ngrams = NgramRange{3, 2}}}},
      {"--char-ngrams", {.terms = {.char_ngrams = NgramRange{1, 17}}}},
      {"--stem", {.terms = {.stem = "english", .char_ngrams = NgramRange{2, 3}}}},
      {"--pos", {.terms = {.segmenter = Segmenter::icu, .pos = {"名詞"}}}},
      {"--segmenter", {.terms = {.tokenizer = Tokenizer::sklearn, .segmenter = Segmenter::mecab}}},
      {"--tokenizer", {.terms = {.tokenizer = Tokenizer::words, .terms = {"a"}}}},
      {"--stop-words", {.terms = {.terms = {"a"}, .stop_words = {"english"}}}},
      {"UTF-8", {.terms = {.terms = {"\xff"}}}},
      {"--id", {.input = {.id = "a", .group_by = "b"}}},
      {"--first-id", {.input = {.first_id = std::numeric_limits<std::uint64_t>::max()}}},
      {"--threads", {.resources = {.threads = 0}}},
      {"--threads", {.resources = {.threads = 5000}}},
      {"--memory", {.resources = {.memory = 63 * mebibyte}}},
  };
  for (const auto& [name, options] : cases) CHECK_THAT(refusal(options), contains(name));
  CHECK_THAT(refusal({.weights = {.prune = true}}, for_model), contains("--min-df"));
}

TEST_CASE("a budget is lowered to what the machine has") {
  const std::size_t exbibyte = std::size_t{1} << 60;
  CHECK(resolve(ResourceOptions{.memory = exbibyte}).memory < exbibyte);
  CHECK(resolve(ResourceOptions{.memory = 64 * mebibyte}).memory == 64 * mebibyte);
}

TEST_CASE("counts and shares are told apart by their spelling") {
  CHECK(parse_value<DfLimit>("1") == DfLimit(1));
  CHECK(parse_value<DfLimit>("1.0") == DfLimit(1.0));
  CHECK(parse_value<DfLimit>("1e-3") == DfLimit(0.001));
  CHECK(parse_value<DfLimit>("12.3%") == DfLimit(0.123));
  CHECK(spell(DfLimit(1.0)) == "1.0");
  for (const char* text : {"", "%", "5x", "1e1%", " 1"}) CHECK_FALSE(parse_value<DfLimit>(text));
}

TEST_CASE("models merge only if their terms agree and their defaults are settled") {
  const NamedRecipe plain{"a.model", resolve({}, for_model)};
  const NamedRecipe normed{"b.model", resolve({.weights = {.norm = Norm::l1}}, for_model)};
  const NamedRecipe stemmed{"c.model", resolve({.terms = {.stem = "french"}}, for_model)};
  CHECK_THAT(message_of([&] { check_mergeable(plain, normed, {}); }), contains("--norm differs"));
  CHECK_NOTHROW(check_mergeable(plain, normed, {.weights = {.norm = Norm::l2}}));
  CHECK_NOTHROW(check_mergeable(plain, normed, {.weights = {.preset = Preset::gensim}}));
  CHECK_THAT(message_of([&] { check_mergeable(plain, stemmed, {}); }),
             contains("c.model: cannot be merged with a.model: --stem"));
}

TEST_CASE("the encoding is frozen") {
  CHECK(encode(Recipe()).empty());
  const Options options{.terms = {.terms = {"b", "a", "b"}},
                        .weights = {.tf = Tf::log, .idf_offset = 0.5, .max_df = DfLimit(1.0)}};
  CHECK(encode(resolve(options, for_model)) ==
        "\5terms\4\1b\1a\2tf\3log\12idf-offset\0030.5\6max-df\0031.0");
}

TEST_CASE("a recipe reads back, and nothing else does") {
  const testing::TempDir dir;
  Options options = many_options();
  options.weights.vocabulary = dir.write("list", "yew\noak\n");
  const std::string bytes = encode(resolve(options, for_model));
  const Recipe recipe = decode_recipe(bytes);
  CHECK(encode(recipe) == bytes);
  CHECK(recipe.formula.k1 == 2);
  CHECK(recipe.terms.ignore_patterns == options.terms.ignore_patterns);
  CHECK(recipe.limits.vocabulary->find("oak") == 1U);

  for (const char* newer : {"\4fold\4true", "\2tf\4sqrt"}) {
    CHECK_THAT(message_of([&] { decode_recipe(newer); }), contains("newer tfidf"));
  }
  for (const std::string& damaged :
       {"\2tf\3lo"s, "\2tf\3log\2tf\3log"s, "\2tf\10relative"s, "\12idf-offset\3nan"s,
        "\3pos\2\1a"s, "\6ngrams\0040-99"s, "\12vocabulary\0"s, std::string(20, '\xff')}) {
    CHECK_THAT(message_of([&] { decode_recipe(damaged); }), contains("damaged"));
  }

  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string changed = bytes;
    changed[random() % changed.size()] = static_cast<char>(random());
    try {
      const Recipe accepted = decode_recipe(changed);
      CHECK(encode(accepted) == changed);
    } catch (const Error& error) {
      CHECK(dynamic_cast<const UsageError*>(&error) == nullptr);
    }
  }
}

TEST_CASE("a locale is reduced to its language") {
  CHECK(resolve({.terms = {.locale = "tr_TR.UTF-8"}}).terms.locale == "tr");
  CHECK_THAT(refusal({.terms = {.locale = "turkish"}}), contains("such as tr"));
  CHECK_THAT(refusal({.terms = {.keep_case = true, .locale = "tr"}}), contains("--keep-case"));
  CHECK_THAT(refusal({.terms = {.across_words = true}}), contains("--char-ngrams"));
}

TEST_CASE("an offset that --idf none leaves in place gets a note") {
  const auto note_on = [](const WeightOptions& weights) {
    std::string note;
    resolve({.weights = weights, .on_warning = [&](std::string_view text) { note = text; }});
    return note;
  };
  CHECK_THAT(note_on({.preset = Preset::sklearn, .idf = Idf::none}), contains("every idf is 2"));
  CHECK(note_on({.preset = Preset::sklearn, .idf = Idf::none, .idf_offset = 1}).empty());
  CHECK(note_on({.idf = Idf::none}).empty());
}

TEST_CASE("a model's MeCab dictionary may have moved") {
  const Recipe here{.terms = {.segmenter = Segmenter::mecab, .mecab_dictionary = "here"}};
  const Settings moved = resolve({.terms = {.mecab_dictionary = "there"}}, for_rows, &here);
  CHECK(moved.terms.mecab_dictionary == (std::filesystem::current_path() / "there").string());
  CHECK_NOTHROW(check_mergeable({"a", here}, {"b", moved}, {}));
}

}  // namespace
}  // namespace tfidf
