#include "input/checks.hpp"

namespace tfidf::testing {

using namespace std::string_view_literals;

TEST_CASE("lines are documents, whatever ends them") {
  check_reads("", {}, {});
  check_reads("\xef\xbb\xbfup\r\n\r\n \u3000\r\ndown", {},
              {"1=up", "2=(blank)", "3=(blank)", "4=down"});
  check_reads("a\rb\r", {}, {"1=a", "2=b"});
  check_reads("10%\r99%\ndone\n", {}, {"1=10%\r99%", "2=done"});
  check_reads("BZh\nP", {.first_id = 7}, {"7=BZh", "8=P"});
}

TEST_CASE("invalid bytes become spaces and are reported") {
  check_reads("ok\ncaf\xe9 open\n\xff\n", {}, {"1=ok", "2=caf  open", "3= "},
              "input:2: invalid UTF-8; if the input has another encoding, name it with --encoding");
  check_fails("fine\ncaf\xe9\n", {.strict = true}, "input:2: invalid UTF-8");
  const Reading many = read_both_ways("\xff\n\xff\n\xff\n\xff\n\xff\n\xff\n\xff\n", {});
  CHECK_THAT(many.warnings, contains("input:5:") && !contains("input:6:"));
  CHECK_THAT(many.warnings, contains("in all, 7 records with invalid bytes"));
}

TEST_CASE("other encodings are read by their mark or name") {
  check_reads("\xff\xfe\x71\x67\xac\x4e\r\0\n\0b\0"sv, {}, {"1=東京", "2=b"});
  check_reads("\xfe\xff\0a\0\n\0b"sv, {}, {"1=a", "2=b"});
  check_reads("\xff\xfe\0\0a\0\0\0"sv, {}, {"1=a"});
  check_reads("\x83\x8a\x83\x93\x83\x53\n", {.encoding = "shift_jis"}, {"1=リンゴ"});
  check_reads("a\nb\x83", {.encoding = "shift_jis"}, {"1=a", "2=b "}, "input:2: invalid shift_jis");
  check_reads("\xff\xfex\0\0\xd8y\0"sv, {}, {"1=x y"}, "input:1: invalid UTF-16LE");
  CHECK_THAT(read_both_ways("a\0b\0\n\0"sv, {}).warnings, contains("--encoding utf-16le"));
  check_fails("PK\3\4rest", {}, "ZIP archive");
}

TEST_CASE("an encoding's name means what it does on Windows and in Python") {
  for (const char* name : {"cp949", "CP-949", "949", "uhc", "euc_kr"}) {
    check_reads("\x8c\x63\xb9\xe6\\", {.encoding = name}, {"1=똠방\\"});
  }
  check_reads("\xf9\xd6", {.encoding = "cp950"}, {"1=碁"});
  check_reads("\x93\xa1\x94", {.encoding = "cp874"}, {"1=“ก”"});
  check_reads("\xe9\x46", {.encoding = "gb2312"}, {"1=镕"});
  check_reads("\x80", {.encoding = "1252"}, {"1=€"});
  check_reads("\x82", {.encoding = "cp850"}, {"1=é"});
  for (const char* name : {"utf-8-sig", "utf_8_sig", "cp65001"}) {
    check_reads("\xef\xbb\xbfé", {.encoding = name}, {"1=é"});
  }
  check_reads("a\0b\0"sv, {.encoding = "utf-16"}, {"1=ab"});
  check_reads("\xfe\xff\0a\0b"sv, {.encoding = "utf_16"}, {"1=ab"});
  check_reads("a\0\0\0"sv, {.encoding = "utf-32"}, {"1=a"});
}

TEST_CASE("--record-start joins lines") {
  const InputOptions options{.record_start = "^(ERROR|INFO)"};
  check_reads("ERROR boom\n\tat A.b\nCaused by: X\nINFO ok\n", options,
              {"1=ERROR boom\n\tat A.b\nCaused by: X", "4=INFO ok"});
  check_reads("stray\nINFO a\n\xff", options, {"1=stray", "2=INFO a\n "}, "input:3: invalid");
  check_fails("a\nb\n" + std::string(60, 'a') + "!\nc\n", {.record_start = "^(a+)+$"},
              "input:3: --record-start");
}

TEST_CASE("--record-start must match in a file of ten lines or more") {
  const InputOptions options{.record_start = "^INFO"};
  const std::string nine = "a\nb\nc\nd\ne\nf\ng\nh\ni";
  check_reads(nine, options, {"1=" + nine});
  check_fails(nine + "\nj", options, "input:1: --record-start matches none of the file's 10 lines");
  check_reads(nine + "\nj\nINFO\n" + nine, options, {"1=" + nine + "\nj", "11=INFO\n" + nine});
}

TEST_CASE("a record past the limit is refused at any batch size") {
  for (const std::size_t batch : {1, 7, 16, 1000}) {
    const ReadLimits limits{batch, 16};
    CHECK(read_bytes("a\n" + std::string(15, 'x') + "\nb\n", {}, limits).documents.size() == 3);
    CHECK_THAT(read_bytes("a\n" + std::string(16, 'x') + "\nb\n", {}, limits).failure,
               contains("input:2: the line is larger than") && contains("--memory"));
    CHECK_THAT(
        read_bytes("text\na\n\"" + std::string(40, '\n'), {.format = Format::csv}, limits).failure,
        contains("input:3: the row, in which a quote opens"));
  }
  CHECK_THAT(read_all(Strings{"/dev/zero"}).failure, contains("/dev/zero:1: the line is larger"));
}

TEST_CASE("options that do not suit the format are refused") {
  const auto refusal = [](const InputOptions& options) {
    return message_of<UsageError>([&] { read_bytes("", options); });
  };
  CHECK_THAT(refusal({.format = Format::lines, .id = "id"}),
             contains("--id needs records with fields"));
  CHECK_THAT(refusal({.format = Format::files, .group_by = "a"}), contains("--group-by"));
  CHECK_THAT(refusal({.format = Format::json, .delimiter = ';'}), contains("--delimiter"));
  CHECK_THAT(refusal({.format = Format::csv, .delimiter = '"'}), contains("--delimiter"));
  CHECK_THAT(refusal({.format = Format::lines, .no_header = true}), contains("--no-header"));
  CHECK_THAT(refusal({.fields = {"text"}, .no_header = true}), contains("named 1, 2, 3"));
  CHECK_THAT(refusal({.format = Format::csv, .record_start = "a"}), contains("--record-start"));
  CHECK_THAT(refusal({.format = Format::lines, .skip_retweets = true}),
             contains("--format twitter"));
  CHECK_THAT(refusal({.encoding = "klingon"}), contains("unknown encoding"));
  CHECK_THAT(refusal({.format = Format::json, .fields = {"a[].x", "b[].x"}}), contains("b[].x"));
}

}  // namespace tfidf::testing
