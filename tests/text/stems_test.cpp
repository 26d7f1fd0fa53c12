#include <thread>

#include "helpers/catch.hpp"
#include "text/filters/snowball.hpp"
#include "text/optional_libraries.hpp"
#include "text/terms_of.hpp"

namespace tfidf::testing {

TEST_CASE("remembered stems equal Snowball's, on several threads and with full tables") {
  if (!has_stemmer()) return;
  const Terms pieces = {"organ", "gener", "nation", "ti",  "iz", "fu", "is", "al",
                        "in",    "log",   "en",     "abl", "é",  "'",  "7",  "y"};
  const std::string letters = "abcdefghijklmnopqrstuvwxyz'";
  std::mt19937 random(7);
  std::string text;
  Terms expected;
  Snowball snowball("english");
  for (int count = 0; count < 200'000; ++count) {
    std::string word = random_text(random, pieces, 6) + letters[random() % letters.size()];
    if (count % 2 == 0) word += letters[random() % letters.size()];
    if (count % 4 == 0) word += 's';
    text += word + " ";
    const std::string_view stem = snowball.stem(word);
    expected.emplace_back(stem.empty() ? word : stem);
  }
  const TermRules rules({.token_pattern = "\\S+", .stem = "english"});
  Terms from_other;
  std::thread other([&] { from_other = terms_of(*rules.make_analyzer(), text); });
  const Terms from_this = terms_of(*rules.make_analyzer(), text);
  other.join();
  CHECK((from_this == expected));
  CHECK((from_other == expected));
}

TEST_CASE("elided articles come off before stop words and stems") {
  if (!has_stemmer()) return;
  CHECK(shown({.stop_words = {"il"}, .stem = "french"}, "L’école école qu'il aujourd'hui") ==
        "écol|écol|aujourd'hui");
  CHECK(shown({.stem = "italian"}, "dell'amico amico") == "amic|amic");
  CHECK(shown({.stem = "catalan"}, "l'home") == shown({.stem = "catalan"}, "home"));
  CHECK(shown({.stem = "english"}, "d'or") == "d'or");
}

}  // namespace tfidf::testing
