#include "helpers/catch.hpp"
#include "support/regex.hpp"
#include "text/terms_of.hpp"

namespace tfidf::testing {

TEST_CASE("patterns mean what they do in Python") {
  const auto found = [](const char* pattern, std::string_view text) {
    return shown({.token_pattern = pattern}, text);
  };
  CHECK(found(R"((?u)\b\w\w+\b)", "aa b éé") == "aa|éé");
  CHECK(found("(?iu)A+|(?u:b)", "aab") == "aa|b");
  CHECK(found(R"((?a)\w+)", "café") == "caf");
  CHECK(found(R"([\u3041-\u3093]+|\U0001F35C|\N{EM DASH})", "猫です🍜—") == "です|🍜|—");
  CHECK(found("ab{,2}", "a abbb") == "a|abb");
  CHECK(found(R"([](?u)]+|\\u0041|\Q{,2}\E)", R"(u? \u0041 {,2})") == R"(u?|\u0041|{,2})");
  CHECK(found("(?=(..))", "abç") == "ab|bç");
  CHECK(found("a*|b", "ba") == "b|a");
}

TEST_CASE("a linear pattern matches a line of any length") {
  CHECK(shown({.ignore_patterns = {R"("(?:[^"\\]|\\.)*")"}},
              "aa \"" + repeated("x ", 500'000) + "\" bb") == "aa|bb");
}

TEST_CASE("of overlapping kept matches the leftmost wins, however much the others waste") {
  const Terms patterns = {"b[^\n]*", "ab+", "c[^\n]*", "[aé]c", "a"};
  std::vector<Matcher> matchers;
  for (const std::string& pattern : patterns) matchers.emplace_back(Regex("\\G" + pattern, ""));
  std::mt19937 random(6);
  for (int round = 0; round < 20; ++round) {
    const std::string text = random_text(random, {"ab", "abb", "éc", "ac", "a", " "}, 1500) +
                             random_text(random, {"a", "b", "c", "\n"}, 30);
    const std::string padded = text + std::string(padding, ' ');
    Terms expected;
    for (std::size_t at = 0; at < text.size();) {
      const auto winner = std::find_if(matchers.begin(), matchers.end(), [&](Matcher& matcher) {
        return matcher.find({padded.data(), text.size()}, at);
      });
      if (winner != matchers.end()) expected.emplace_back(winner->match());
      at += winner != matchers.end() ? expected.back().size() : 1;
    }
    REQUIRE(terms_of({.keep_patterns = patterns}, text) == expected);
  }
}

}  // namespace tfidf::testing
