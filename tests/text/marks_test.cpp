#include <random>
#include <string>
#include <string_view>

#include "helpers/catch.hpp"
#include "support/text.hpp"
#include "text/marks/term_marker.hpp"
#include "text/optional_libraries.hpp"
#include "text/terms_of.hpp"

namespace tfidf::testing {
namespace {

/// The text with brackets around the words that gave these terms.
std::string marked(const TermSettings& settings, std::string text, const TermSet& terms) {
  std::size_t added = 0;
  for (const TextSpan span : TermMarker(settings).find(text, terms)) {
    text.insert(span.end + added, "]").insert(span.begin + added, "[");
    added += 2;
  }
  return text;
}

}  // namespace

TEST_CASE("a word is marked as it is written") {
  CHECK(marked({}, "Oak, oaks, cloak, ＯＡＫ.", {"oak"}) == "[Oak], oaks, cloak, [ＯＡＫ].");
  CHECK(marked({.keep_case = true}, "Oak oak", {"oak"}) == "Oak [oak]");
  CHECK(marked({.strip_accents = true}, "Café cafe\u0301!", {"cafe"}) == "[Café cafe\u0301]!");
  CHECK(marked({}, "雨の日は図書館へ", {"図書館"}) == "雨の日は[図書館]へ");
}

TEST_CASE("what gave no term is not marked") {
  CHECK(marked({.tokenizer = Tokenizer::tweets}, "oak #oak https://x.example/oak", {"oak"}) ==
        "[oak] #oak https://x.example/oak");
  CHECK(marked({.char_ngrams = NgramRange{3, 3}}, "oak", {"oak"}) == "oak");
  CHECK(marked({.hash = 8}, "0 1 2 3 4 5 6 7", {"3"}) == "0 1 2 3 4 5 6 7");
}

TEST_CASE("an n-gram marks its words, and not the stop words between them") {
  CHECK(marked({.stop_words = {"the"}, .ngrams = {2, 2}}, "lost the bag, bag lost", {"lost bag"}) ==
        "[lost] the [bag], bag lost");
}

TEST_CASE("a pattern's match is marked, even across spaces") {
  CHECK(marked({.token_pattern = R"(\w+ \w+)"}, "Old oak, old elm", {"old oak"}) ==
        "[Old oak], old elm");
  CHECK(marked({.keep_patterns = {R"(status \d+)"}}, "got status 503 twice", {"status 503"}) ==
        "got [status 503] twice");
}

TEST_CASE("listed terms are marked wherever they stand") {
  CHECK(marked({.terms = {"ゴリラ", "ab"}}, "リンゴとゴリラ cab", {"ゴリラ", "ab"}) ==
        "リンゴと[ゴリラ] c[ab]");
}

TEST_CASE("stems and base forms mark the inflected word") {
  if (has_stemmer()) {
    CHECK(marked({.stem = "english"}, "Flooded, or floods?", {"flood"}) ==
          "[Flooded], or [floods]?");
  }
  if (has_mecab()) {
    CHECK(marked({.segmenter = Segmenter::mecab}, "雨が降ったので勉強した", {"降る", "する"}) ==
          "雨が[降っ]たので勉強[し]た");
  }
}

TEST_CASE("marks are in order and whole characters, whatever the text") {
  const Terms pieces = {"oak", " ", "É",  "\u0301", "㍿", "ß",  "猫", "した",    "ｶﾞ",     "#",
                        "7",   ".", "\n", "İ",      "👍",  "’s", "ﷺ",  "http://", "\u200d", "<"};
  TermSettings settings{.tokenizer = GENERATE(Tokenizer::words, Tokenizer::tweets, Tokenizer::logs,
                                              Tokenizer::whitespace)};
  if (settings.tokenizer == Tokenizer::words && has_mecab()) settings.segmenter = Segmenter::mecab;
  const TermMarker marker(settings);
  std::mt19937 random(3);
  for (int round = 0; round < 500; ++round) {
    const std::string text = random_text(random, pieces, 20);
    std::size_t at = 0;
    for (const auto [begin, end] : marker.find(text, marker.terms_of(text))) {
      REQUIRE((at <= begin && begin < end && end <= text.size()));
      REQUIRE(is_utf8(text.substr(begin, end - begin)));
      at = end;
    }
  }
}

}  // namespace tfidf::testing
