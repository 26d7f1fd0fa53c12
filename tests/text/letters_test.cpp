#include "helpers/catch.hpp"
#include "text/terms_of.hpp"

namespace tfidf::testing {

TEST_CASE("accents go only where writers leave them out") {
  CHECK(shown({.strip_accents = true}, "Société Socie\u0301te\u0301 Việt Ἀθῆναι") ==
        "societe|societe|viet|αθηναι");
  CHECK(shown({.strip_accents = true}, "كَتَبَ كتـــب שָׁלוֹם") == "كتب|كتب|שלום");
  CHECK(shown({.strip_accents = true}, "バス мой мои\u0306 น้ำ हिन्दी 한글") ==
        "バス|мой|мой|น้ำ|हिन्दी|한글");
  CHECK(shown({.tokenizer = Tokenizer::whitespace, .strip_accents = true}, "É E\u0301 Й Ａ") ==
        "E|E|Й|Ａ");
  CHECK(shown({.stop_words = {"où"}, .strip_accents = true}, "ou où été") == "ete");
}

TEST_CASE("sklearn strips every accent, after lowering") {
  CHECK(shown({.tokenizer = Tokenizer::sklearn, .strip_accents = true}, "ÉTÉ мой バス Acme™ İz") ==
        "ete|мои|ハス|acmeTM|iz");
  CHECK(shown({.token_pattern = "\\w+", .keep_case = true, .strip_accents = true}, "Ét ﬁ") ==
        "Et|fi");
}

TEST_CASE("a locale decides letter case") {
  for (const Tokenizer tokenizer : {Tokenizer::words, Tokenizer::sklearn, Tokenizer::tweets}) {
    CHECK(shown({.tokenizer = tokenizer, .locale = "tr"}, "IŞIK Işık İZ I\u0307Z KIR") ==
          "ışık|ışık|iz|iz|kır");
  }
  CHECK(shown({.locale = "de"}, "IST Straße") == "ist|strasse");
}

TEST_CASE("short terms go before n-grams are made") {
  CHECK(shown({.min_length = 2}, "猫と東京 a é bb") == "東京|bb");
  CHECK(shown({.ngrams = {2, 2}, .min_length = 3}, "cup of tea") == "cup tea");
}

TEST_CASE("character n-grams may run across words") {
  const TermSettings pairs{.char_ngrams = NgramRange{2, 2}, .across_words = true};
  CHECK(shown(pairs, "Ab \n c\td") == "ab|b | c|c\t|\td");
  CHECK(shown(pairs, "a").empty());
  CHECK(shown(pairs, "a" + repeated("\u3000", 9'000) + "b") == "a | b");
  const TermSettings unfolded{.tokenizer = Tokenizer::sklearn,
                              .keep_case = true,
                              .char_ngrams = NgramRange{3, 3},
                              .across_words = true};
  CHECK(terms_of(unfolded, repeated("猫", 9'000)) == Terms(8'998, "猫猫猫"));
}

}  // namespace tfidf::testing
