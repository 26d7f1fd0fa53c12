#include "helpers/catch.hpp"
#include "text/japanese_words.hpp"
#include "text/optional_libraries.hpp"
#include "text/terms_of.hpp"
#include "text/tokenizers/run_tokenizer.hpp"

namespace tfidf::testing {
namespace {

TermSettings with_builtin(TermSettings settings = {}) {
  settings.segmenter = Segmenter::builtin;
  return settings;
}

const Terms japanese_pieces = {"食べ", "まし", "た",   "の",     "は",     "っ",     "ぁ",
                               "ゝ",   "東京", "大学", "人",     "日",     "三",     "々",
                               "龘",   "𠮷",   "ー",   "ン",     "ゲーム", "テスト", "ヴォ",
                               "ㇰ",   "し",   "ない", "图书馆", "\u0301"};

TEST_CASE("the built-in segmenter gives base forms") {
  if (!has_ipadic()) {
    CHECK(shown(with_builtin(), "oak 图书馆") == shown({}, "oak 图书馆"));
    CHECK_THROWS_WITH(shown(with_builtin(), "雨が降った"), contains("--segmenter icu"));
    return;
  }
  CHECK(shown(with_builtin(), "昨日ﾗｰﾒﾝを食べました。") == "昨日|ラーメン|を|食べる|ます|た");
  CHECK(shown(with_builtin(), "iPhoneを3台買った") == "iphone|を|3|台|買う|た");
  CHECK(shown(with_builtin({.tokenizer = Tokenizer::tweets}), "#雨の日 に走った") ==
        "#雨の日|に|走る|た");
  CHECK(shown(with_builtin({.tokenizer = Tokenizer::logs}), "10.0.0.1への接続に失敗した") ==
        "<ip>|へ|の|接続|に|失敗|する|た");
}

TEST_CASE("katakana are split only into common words") {
  if (!has_ipadic()) return;
  CHECK(shown(with_builtin(), "テレビゲーム") == "テレビ|ゲーム");
  CHECK(shown(with_builtin(), "クラスタリング") == "クラスタリング");
}

TEST_CASE("parts of speech choose among Japanese words alone") {
  if (!has_ipadic()) return;
  CHECK(shown(with_builtin({.pos = {"名詞-固有名詞", "動詞"}}), "東京でbusに乗った") ==
        "東京|bus|乗る");
  CHECK(shown(with_builtin({.auto_stop_words = true}), "これは部屋が狭いんだけどね") ==
        "部屋|狭い");
  CHECK_THROWS_WITH(TermRules(with_builtin({.pos = {"noun"}})), contains("名詞"));
}

TEST_CASE("a phrase starts with a content word, and ends with one or with a noun's suffix") {
  if (!has_ipadic()) return;
  const TermSettings phrases =
      with_builtin({.ngrams = {1, 3}, .auto_stop_words = true, .phrases = true});
  CHECK(shown(phrases, "駐車場が狭いです") == "駐車|駐車 場|狭い");
  CHECK(shown(phrases, "部屋の広さ") == "部屋|広い|部屋 の 広い");
  CHECK(shown(phrases, "壊れた橋、地震") == "壊れる|橋|壊れ た 橋|地震");
  CHECK(terms_of(phrases, repeated("駐車場が", 5000)).size() == 10'000);
}

TEST_CASE("kana anywhere in a document make its Han Japanese") {
  if (!has_ipadic()) return;
  const std::string chinese = "我们明天去图书馆";
  const std::string as_japanese = shown(with_builtin({.locale = "ja"}), chinese);
  CHECK(as_japanese != shown({}, chinese));
  CHECK(shown(with_builtin(), chinese + "・ー") == shown({}, chinese + "・ー"));
  CHECK(shown(with_builtin(), chinese + repeated(" ", 100'000) + "ﾈｺ") == as_japanese + "|ネコ");
  CHECK(shown(with_builtin({.ignore_patterns = {"x"}}), chinese + "xの") == as_japanese + "|の");
  CHECK(shown(with_builtin({.keep_patterns = {"x"}}), chinese + "xの") == as_japanese + "|x|の");
}

TEST_CASE("the built-in segmenter's words cover the text") {
  if (!has_ipadic()) return;
  std::mt19937 random(29);
  const std::u32string neighbours = U"\n 。「3a😀の";
  for (int round = 0; round < 20'000; ++round) {
    const std::string run = random_text(random, japanese_pieces, 12);
    INFO(run);
    REQUIRE(words_cover(neighbours[random() % neighbours.size()], run,
                        neighbours[random() % neighbours.size()]));
  }
}

TEST_CASE("Japanese words do not depend on windows, or on the lines around them") {
  if (!has_ipadic()) return;
  struct Lines final : LineEnds {
    void end_line(bool /*has_words*/) override { collector.terms.emplace_back("\n"); }
    Collector collector;
  };
  Terms pieces = japanese_pieces;
  pieces.insert(pieces.end(), {"。", "、", " ", "3", "A", "!", "#", "😀", "明天下雨", "\r"});
  const CharTable table(Folding::casefold, WordClass::words);
  const BuiltinSegmenter segmenter({});
  std::mt19937 random(35);
  for (const Markup markup : {Markup::words, Markup::tweets, Markup::logs}) {
    RunTokenizer whole(table, markup, nullptr);
    RunTokenizer windowed(table, markup, nullptr, 64);
    whole.use(segmenter);
    windowed.use(segmenter);
    for (int round = 0; round < 300; ++round) {
      Buffer<char> text;
      Terms expected;
      for (int line = 0; line < 8; ++line) {
        const std::string document = random_text(random, pieces, line % 2 == 0 ? 3 : 30);
        for (const std::string& term : terms_of(whole, document)) expected.push_back(term);
        expected.emplace_back("\n");
        text.append(document + "\n");
      }
      Lines lines;
      REQUIRE(windowed.analyze_lines(text.view(), lines.collector, lines));
      INFO(text.view());
      REQUIRE(lines.collector.terms == expected);
    }
  }
}

}  // namespace
}  // namespace tfidf::testing
