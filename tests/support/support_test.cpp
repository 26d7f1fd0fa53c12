#include "helpers/catch.hpp"
#include "helpers/temp_dir.hpp"
#include "support/error.hpp"
#include "support/regex.hpp"
#include "support/size.hpp"
#include "support/storage/bytes.hpp"
#include "support/storage/spill_buffer.hpp"
#include "support/text.hpp"

namespace tfidf::testing {

TEST_CASE("sizes are binary") {
  CHECK(parse_size("128M") == 128 * mebibyte);
  CHECK(parse_size("1.5g") == 1536 * mebibyte);
  CHECK(parse_size("2GiB") == 2 * gibibyte);
  CHECK(parse_size("77") == 77);
  for (const char* bad : {"", "M", "-1M", "1X", "1MM", "nan", "1e3", "99999999999T"}) {
    CHECK_FALSE(parse_size(bad));
  }
  CHECK(format_size(64 * mebibyte) == "64 MiB");
  CHECK(format_size(1536) == "1.5 KiB");
}

TEST_CASE("packed values come back, and never from past the end") {
  Buffer<char> bytes;
  put_varint(bytes, ~std::uint64_t{0});
  put_string(bytes, "term");
  Unpacker in(bytes.view());
  CHECK(in.varint() == ~std::uint64_t{0});
  CHECK(in.string() == "term");
  CHECK_THROWS_AS(in.varint(), Malformed);
  CHECK_THROWS_AS(Unpacker("\x05xy").string(), Malformed);
}

TEST_CASE("a spill buffer reads the same wherever memory ends") {
  const TempDir directory;
  TempSpace temp{directory.path()};
  const std::string text = "the quick brown fox";
  for (std::size_t memory = 0; memory <= text.size(); ++memory) {
    SpillBuffer buffer(memory, temp);
    buffer.append(text.substr(0, 7));
    buffer.append(text.substr(7));
    Buffer<char> scratch;
    CHECK(buffer.read(2, 12, scratch) == text.substr(2, 12));
    CHECK(std::filesystem::is_empty(directory.path()));
  }
}

TEST_CASE("a missing temporary directory matters only once it is needed") {
  TempSpace temp{"/no/such/directory"};
  SpillBuffer buffer(4, temp);
  buffer.append("fits");
  CHECK_THAT(message_of([&] { buffer.append("!"); }),
             contains("/no/such/directory") && contains("--temp-dir"));
}

TEST_CASE("patterns know Unicode and lines, and give up on runaway backtracking") {
  Buffer<char> text;
  text.append(std::string_view("1\r\nété\r\n"));
  Matcher word(Regex("^([^\\W\\d]+)$", "--keep-pattern"));
  REQUIRE(word.find(text.view()));
  CHECK(word.capture(1) == "été");

  CHECK_THAT(message_of<UsageError>([] { Regex("(", "--keep-pattern").capture_count(); }),
             contains("--keep-pattern"));
  text.clear();
  text.append(std::string(60, 'a') + "!");
  Matcher runaway(Regex("(a|aa)+$", "--ignore-pattern"));
  CHECK_THAT(message_of([&] { runaway.find(text.view()); }), contains("match limit"));
}

TEST_CASE("printable text commands no terminal") {
  CHECK(printable("a\x1b[31m\n\xff\u009b猫👩‍🚀") ==
        "a\\x1b[31m\\n\\xff\\u009b猫👩‍🚀");
}

TEST_CASE("an excerpt ends with a whole character, and shows that it is cut") {
  CHECK(excerpt("a猫犬", 7) == "a猫犬");
  CHECK(excerpt("a猫犬", 6) == "a猫...");
  CHECK(excerpt("a猫犬", 4) == "a猫...");
  CHECK(excerpt("a🚀", 4) == "a...");
  CHECK(excerpt("\n\xff猫", 3) == "\\n\\xff...");
}

}  // namespace tfidf::testing
