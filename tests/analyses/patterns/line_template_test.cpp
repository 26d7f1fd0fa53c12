#include "analyses/patterns/line_template.hpp"

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "analyses/patterns/line_masker.hpp"
#include "helpers/catch.hpp"
#include "support/storage/buffer.hpp"
#include "support/text.hpp"

namespace tfidf::testing {
namespace {

LineTemplate outline_of_line(const std::string& line, const TermSettings& settings = {}) {
  const std::string padded = line + std::string(padding, '7');
  LineMasker maker{MaskRules(settings)};
  maker.start();
  maker.add({padded.data(), line.size()});
  return LineTemplate::of(maker.finish());
}

std::string spelling_of(const std::string& line, const TermSettings& settings = {}) {
  return outline_of_line(line, settings).spell();
}

}  // namespace

TEST_CASE("what looks like a value becomes a variable") {
  CHECK(spelling_of("Mon Mar  2 10:00:01 up\tsince 2 June") == "<*> up since <*>");
  CHECK(spelling_of("[10:00] read /etc/hosts, notes.txt (-3).") == "[<*>] read <*> (<*>).");
  CHECK(spelling_of("I/O on a/b/c at ab:cd:12:ef is ffffffff") == "I/O on <*> at <*> is <*>");
  CHECK(spelling_of("a bad face: Monitor space....0") == "a bad face: Monitor space....<*>");
  CHECK(spelling_of("java.io.IOException from example.org") == "java.io.IOException from <*>");
  CHECK(spelling_of("net.http2.StreamException 7") == "net.http2.StreamException <*>");
  CHECK(spelling_of("ユーザー12が café") == "ユーザー<*>が café");
  CHECK(spelling_of("a\1b\2c") == "a b c");
}

TEST_CASE("units, punctuation and repeats do not make a kind") {
  const auto same_kind = [](const std::string& one, const std::string& other) {
    return outline_of_line(one).words == outline_of_line(other).words;
  };
  CHECK(same_kind("got 5 bytes", "got 5120 bytes (5 KB)"));
  CHECK(same_kind("peer= closed", "peer=192.0.2.1 closed"));
  CHECK(same_kind("sent [id=1 n=2]", "sent [id=1 n=2] [id=3 n=4] [id=5 n=6]"));
  CHECK_FALSE(same_kind("lost bytes", "lost days"));
}

TEST_CASE("kept and ignored matches") {
  const TermSettings settings{.ignore_patterns = {"as \\w+"},
                              .keep_patterns = {"(?<=status )\\d+"}};
  CHECK(spelling_of("run as ann: status 503 in 7", settings) == "run <*>: status 503 in <*>");
  CHECK(outline_of_line("status 503", settings).words !=
        outline_of_line("status 200", settings).words);
}

TEST_CASE("the end of a very long line is one variable") {
  std::string line;
  while (line.size() < 2 * longest_masked_line) line += "é word 語 ";
  for (const auto& settings : {TermSettings{}, TermSettings{.keep_patterns = {"word"}},
                               TermSettings{.ignore_patterns = {"語"}}}) {
    const std::string spelling = spelling_of(line + line, settings);
    CHECK(spelling.ends_with("<*>"));
    CHECK(spelling == spelling_of(line + line + "more", settings));
    CHECK(is_utf8(spelling));
  }
}

TEST_CASE("the order of widening makes no difference to the separators") {
  std::mt19937 random(GENERATE(range(0, 50)));
  const std::vector<std::string> pieces{" ",      ": ",    "(",      ")",  " 1 ",
                                        " 2 ms ", " 3 s ", " 4 µs ", " - "};
  std::vector<LineTemplate> templates;
  for (int count = 0; count < 4; ++count) {
    std::string line = "one ";
    for (auto left = random() % 4; left > 0; --left) line += pieces[random() % pieces.size()];
    templates.push_back(outline_of_line(line + " two"));
  }
  const auto widened = [&] {
    LineTemplate sum = templates.front();
    for (const LineTemplate& line_template : templates)
      sum.widen_separators(line_template.separators);
    return sum.separators;
  };
  const std::string expected = widened();
  for (int round = 0; round < 10; ++round) {
    std::shuffle(templates.begin(), templates.end(), random);
    CHECK(widened() == expected);
  }
}

}  // namespace tfidf::testing
