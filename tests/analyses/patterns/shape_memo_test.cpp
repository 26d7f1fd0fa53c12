#include "analyses/patterns/shape_memo.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <string>

#include "analyses/patterns/record_masker.hpp"
#include "helpers/catch.hpp"
#include "input/logs/log_line.hpp"

namespace tfidf::testing {

TEST_CASE("a memo finds a text with other digits, and its values") {
  ShapeMemo memo;
  std::string first = "job 12 on node7";
  const std::string_view text = pad(first);
  REQUIRE_FALSE(memo.find(text, "a"));
  memo.remember(5, std::array{text.substr(4, 2), text.substr(10)});
  for (std::string other :
       {"job 123 on node7", "job 12 on mode7", "job 1: on node7", "job 1/ on node7"}) {
    CHECK_FALSE(memo.find(pad(other), "a"));
  }
  std::string second = "job 90 on node3";
  const std::string_view same_shape = pad(second);
  CHECK_FALSE(memo.find(same_shape, "b"));
  REQUIRE(memo.find(same_shape, "a") == 5U);
  CHECK(std::ranges::equal(memo.values(), std::array<std::string_view, 2>{"90", "node3"}));
  memo.clear();
  CHECK_FALSE(memo.find(same_shape, "a"));
}

TEST_CASE("a masker that claims to have ignored digits does the same with any others") {
  // Each ~ is a random digit.
  constexpr auto pieces = std::to_array<std::string_view>({" ",
                                                           " ",
                                                           " ",
                                                           "\n\tat a.B.c~(B.java)",
                                                           "\"",
                                                           ":",
                                                           "=",
                                                           ".",
                                                           "[",
                                                           "]",
                                                           "/",
                                                           "~",
                                                           "~~~",
                                                           "~0~0",
                                                           "status",
                                                           "exit status ",
                                                           "code",
                                                           "HTTP",
                                                           "HTTP/~.~ ",
                                                           "HTTP/~ ",
                                                           "mai",
                                                           "~ out ",
                                                           "Mar",
                                                           "~~:~~:~~",
                                                           "SIGUSR~",
                                                           "http~.StreamError",
                                                           "#0~~",
                                                           "[~~m",
                                                           "\x1b[~m",
                                                           "\\0~~[m",
                                                           "<~>",
                                                           "ERROR",
                                                           "host",
                                                           "sshd[~]:",
                                                           "ab",
                                                           "\n  more",
                                                           "\"GET /v~ HTTP/1.1\" ~00 "});
  std::mt19937 random(1);
  const MaskRules rules{TermSettings()};
  RecordMasker masker(rules);
  const auto outcome_of = [&](std::string line, bool may_be_request) {
    for (char& byte : line) {
      if (byte == '~' || (byte >= '0' && byte <= '9' && random() % 8 == 0))
        byte = "0011233589"[random() % 10];
    }
    RecordClass record_class;
    const std::string_view text = pad(line);
    LineMasker& masked = masker.mask(text, may_be_request, record_class);
    std::string outcome(masked.finish(std::to_string(record_class.bits())));
    if (!masker.ignored_digits()) return outcome + " with digits";
    for (const std::string_view value : masked.values()) {
      outcome +=
          " " + std::to_string(value.data() - text.data()) + "+" + std::to_string(value.size());
    }
    return outcome;
  };
  int claims = 0;
  for (int trial = 0; trial < 50'000; ++trial) {
    std::string line;
    for (auto count = 1 + random() % 6; count > 0; --count)
      line += pieces[random() % pieces.size()];
    const bool may_be_request = trial % 8 == 0;
    const std::string outcome = outcome_of(line, may_be_request);
    if (!masker.ignored_digits()) continue;
    ++claims;
    CAPTURE(line);
    REQUIRE(outcome_of(line, may_be_request) == outcome);
  }
  CHECK(claims > 10'000);
}

}  // namespace tfidf::testing
