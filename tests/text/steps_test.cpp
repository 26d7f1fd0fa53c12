#include "helpers/catch.hpp"
#include "text/optional_libraries.hpp"
#include "text/terms_of.hpp"
#include "tfidf/error.hpp"

namespace tfidf::testing {
namespace {

template <class Thrown>
std::string refusal_of(const TermSettings& settings) {
  return message_of<Thrown>([&] { const TermRules rules(settings); });
}

std::string remover(const TermSettings& settings, std::string_view text) {
  const TermRules rules(settings);
  const auto analyzer = rules.make_analyzer();
  terms_of(*analyzer, text);
  return std::string(analyzer->removed_by());
}

}  // namespace

TEST_CASE("listed terms overlap each other but not themselves") {
  CHECK(shown({.terms = {"東京", "京都", "aa"}}, "東京都 aaa AA") == "東京|京都|aa");
  CHECK(shown({.terms = {"リンゴ", "ゴリラ", "ラッパ"}}, "リンゴリラッパ") ==
        "リンゴ|ゴリラ|ラッパ");
  CHECK(shown({.terms = {"b", "abc", "a"}}, "abc") == "a|abc|b");
}

TEST_CASE("a token pattern sees lower-cased text") {
  CHECK(shown({.token_pattern = "[a-z.]+"}, "Org.Apache 42") == "org.apache");
  CHECK(shown({.token_pattern = "(\\w+)=|!"}, "É=1 ! B=2") == "é|b");
  CHECK(shown({.token_pattern = "a*"}, "éaaéa") == "aa|a");
  CHECK(shown({.token_pattern = "[A-Z]+", .keep_case = true}, "ERROR now") == "ERROR");
  CHECK(terms_of({.token_pattern = "\\w+"}, repeated("ÉTÉ UP ", 20'000)).back() == "up");
  CHECK_THAT(refusal_of<UsageError>({.token_pattern = "(a)(b)"}), contains("(?:"));
  CHECK_THAT(refusal_of<UsageError>({.token_pattern = "("}), contains("--token-pattern"));
}

TEST_CASE("ignored and kept patterns act on the text as written") {
  CHECK(shown({.ignore_patterns = {"^\\S+ "}}, "host9 disk full\nhost8 ok") == "disk|full|ok");
  CHECK(shown({.ignore_patterns = {"BC", "Cd", "x*"}}, "aBCde abcde") == "a|e|abcde");
  CHECK(shown({.tokenizer = Tokenizer::logs, .keep_patterns = {"\\b5\\d\\d\\b"}},
              "status 503 in 17") == "status|503|in|<num>");
  CHECK(shown({.ignore_patterns = {",.*"}, .keep_patterns = {"Id=\\S+"}}, "A Id=5,Id=6") ==
        "a|Id=5");
  CHECK(shown({.keep_patterns = {"\\+\\w", "C\\+\\+"}}, "C++x +y") == "C++|x|+y");
  if (!has_stemmer()) return;
  CHECK(
      shown(
          {.keep_patterns = {"runs"}, .stop_words = {"runs"}, .stem = "english", .ngrams = {2, 2}},
          "runs daily") == "runs daili");
}

TEST_CASE("stop words are folded as the text is") {
  CHECK(shown({.stop_words = {"", "DON’T", "Ｔｈｅ"}}, "The end don't") == "end");
  CHECK(shown({.tokenizer = Tokenizer::sklearn, .stop_words = {"THE", "ｅｎｄ"}}, "the end") ==
        "end");
  CHECK(shown({.tokenizer = Tokenizer::whitespace, .stop_words = {"The"}}, "The the") == "the");
  CHECK(shown({.tokenizer = Tokenizer::tweets, .stop_words = {"❤️"}}, "❤ it") == "it");
}

TEST_CASE("stems come after stop words") {
  if (!has_stemmer()) {
    CHECK_THAT(refusal_of<Error>({.stem = "english"}), contains("libstemmer-dev"));
    return;
  }
  CHECK(shown({.stem = "english"}, "running runs running") == "run|run|run");
  CHECK(shown({.stop_words = {"run"}, .stem = "english"}, "run runs") == "run");
  CHECK(shown({.tokenizer = Tokenizer::tweets, .stem = "english"}, "#cats cats") == "#cats|cat");
  CHECK(terms_of({.stem = "english"}, repeated("jumping ", 30'000)) == Terms(30'000, "jump"));
  CHECK_THAT(refusal_of<UsageError>({.stem = "elvish"}), contains("english, finnish"));
}

TEST_CASE("word n-grams go by start and then length") {
  CHECK(shown({.ngrams = {1, 3}}, "a b, c") == "a|a b|a b c|b|b c|c");
  CHECK(shown({.stop_words = {"of"}, .ngrams = {1, 2}}, "disk of gold") == "disk|disk gold|gold");
  CHECK(shown({.ngrams = {2, 2}}, "alone").empty());

  std::string text;
  Terms expected;
  for (int number = 0; number < 20'000; ++number) {
    text += std::to_string(number) + "\n";
    if (number > 0) expected.push_back(std::to_string(number - 1) + " " + std::to_string(number));
  }
  CHECK(terms_of({.ngrams = {2, 2}}, text) == expected);
}

TEST_CASE("character n-grams stay within a word") {
  CHECK(shown({.char_ngrams = NgramRange{2, 3}}, "Ａb") == " a|ab|b | ab|ab ");
  CHECK(shown({.char_ngrams = NgramRange{4, 6}}, "猫\x1f!?") == " 猫 | !? ");
  CHECK(shown({.tokenizer = Tokenizer::sklearn, .char_ngrams = NgramRange{3, 3}}, "Ａ") == " ａ ");
  CHECK(terms_of({.char_ngrams = NgramRange{2, 2}}, repeated("é", 50'000)).size() == 50'001);
}

TEST_CASE("character n-grams come in order, for words of any length and script") {
  const NgramRange range =
      GENERATE(NgramRange{1, 1}, NgramRange{2, 5}, NgramRange{5, 16}, NgramRange{1, 16});
  std::mt19937 random(1);
  std::string text;
  Terms expected;
  for (std::size_t word = 0; word < 600; ++word) {
    Terms letters(3 + word % 40, " ");
    for (std::string& letter : std::span(letters).subspan(1, letters.size() - 2)) {
      letter = random() % 50 == 0 ? "é" : std::string(1, static_cast<char>('a' + random() % 26));
    }
    const auto part = [&](std::size_t first, std::size_t count) {
      std::string joined;
      for (const std::string& letter : std::span(letters).subspan(first, count)) joined += letter;
      return joined;
    };
    text += part(0, letters.size());
    if (letters.size() < range.min) expected.push_back(part(0, letters.size()));
    for (std::size_t length = range.min; length <= range.max; ++length) {
      for (std::size_t first = 0; first + length <= letters.size(); ++first) {
        expected.push_back(part(first, length));
      }
    }
  }
  CHECK((terms_of({.char_ngrams = range}, text) == expected));
}

TEST_CASE("the latest step that removed something is named") {
  CHECK(remover({.stop_words = {"a"}}, "b").empty());
  CHECK(remover({.ignore_patterns = {"b"}, .stop_words = {"a"}}, "b") == "--ignore-pattern");
  CHECK(remover({.ignore_patterns = {"b"}, .stop_words = {"a"}}, "a b") == "--stop-words");
  CHECK(remover({.stop_words = {"a"}, .ngrams = {2, 2}}, "a b") == "--ngrams");
  CHECK_THAT(remover({Tokenizer::sklearn}, "a b"), contains("two characters"));
  CHECK(remover({.terms = {"a"}}, "b") == "--terms");
  CHECK(remover({.token_pattern = "a"}, "b") == "--token-pattern");
  if (has_mecab())
    CHECK(remover({.segmenter = Segmenter::mecab, .pos = {"動詞"}}, "猫") == "--pos");
}

TEST_CASE("MeCab gives base forms of the parts of speech asked for") {
  if (!has_mecab()) return;
  TermSettings settings{.segmenter = Segmenter::mecab};
  CHECK(shown(settings, "雨が降った OK กินน้ำ") == "雨|が|降る|た|ok|กิน|น้ำ");
  CHECK(terms_of(settings, repeated("図書館", 5'000)) == Terms(5'000, "図書館"));
  settings.pos = {"名詞", "動詞"};
  CHECK(shown(settings, "東京で雨が降った。") == "東京|雨|降る");
  settings.pos = {"名詞-固有名詞"};
  CHECK(shown(settings, "東京で雨が降った。") == "東京");
  settings.pos = {"接続詞"};
  CHECK(shown(settings, "Amazonでは買えない") == "amazon");
  settings.pos = {"動詞"};
  settings.tokenizer = Tokenizer::tweets;
  CHECK(shown(settings, "食べた #朝ごはん https://t.co/Ab3") == "食べる|#朝ごはん");
  CHECK(TermRules(settings).dictionary_identity().size() == 16);
  CHECK(TermRules(TermSettings{}).dictionary_identity().empty());
}

TEST_CASE("MeCab's faults come with a remedy") {
  if (!has_mecab()) {
    CHECK_THAT(refusal_of<Error>({.segmenter = Segmenter::mecab}), contains("libmecab-dev"));
    return;
  }
  CHECK_THAT(refusal_of<UsageError>({.segmenter = Segmenter::mecab, .pos = {"noun"}}),
             contains("名詞"));
  CHECK_THAT(refusal_of<Error>({.segmenter = Segmenter::mecab, .mecab_dictionary = "absent"}),
             contains("mecab-ipadic-utf8"));
  CHECK_THAT(refusal_of<Error>({.segmenter = Segmenter::mecab, .mecab_user_dictionary = "absent"}),
             contains("--mecab-user-dictionary"));
  // Debian builds the UTF-8 dictionary from this one, so both are installed.
  CHECK_THAT(refusal_of<Error>(
                 {.segmenter = Segmenter::mecab, .mecab_dictionary = "/var/lib/mecab/dic/ipadic"}),
             contains("mecab-ipadic-utf8"));
}

}  // namespace tfidf::testing
