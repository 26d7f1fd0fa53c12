#include "input/files/content_type.hpp"

#include "input/checks.hpp"

namespace tfidf::testing {

using namespace std::string_view_literals;

TEST_CASE("binary formats are refused by name, with a way to convert them") {
  check_fails("%PDF-1.7\n", {.format = Format::csv}, "pdftotext");
  check_fails("\x04\x22\x4d\x18 words", {}, "lz4 -dc");
  check_fails("]\0\0\x80\0\xff\xff\xff\xff"sv, {}, "xz -dc");
  check_fails("\xd0\xcf\x11\xe0", {.format = Format::files}, "save it as CSV");
  for (const char* first_member : {"[Content_Types].xml", "docProps/app.xml"}) {
    check_fails("PK\3\4" + std::string(26, '\0') + first_member, {}, "workbook");
  }
  check_fails("\x89TFIDF\r\n\1", {}, "this is a model");
  CHECK(sniff_file("ORC\n", true, "part-0.orc")->foreign);
}

TEST_CASE("a line of text is taken for text at once, whatever it starts like") {
  const Strings lines{"PAR1 failed",
                      "ORC",
                      "%PDF",
                      "]",
                      "PK",
                      "BZh",
                      "",
                      "GIF89a",
                      "Obj",
                      std::string(100, 'a') + std::string(20, ' '),
                      std::string(300, '0')};
  for (const std::string& line : lines) {
    INFO(line);
    const auto content = sniff_file(line + '\n', false, "-");
    REQUIRE(content);
    CHECK((!content->foreign && content->container == Container::none &&
           content->compression == Compression::none));
  }
}

TEST_CASE("zstd may open with any skippable frame") {
  const std::string_view frame = "\x28\xb5\x2f\xfd\x20\3\x19\0\0aa\n"sv;  // one raw block
  for (char first = 0x50; first <= 0x5f; ++first) {
    check_reads(first + std::string("*M\x18\1\0\0\0x"sv).append(frame), {}, {"1=aa"});
  }
}

}  // namespace tfidf::testing
