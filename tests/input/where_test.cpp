#include <sstream>
#include <utility>

#include "helpers/temp_dir.hpp"
#include "input/checks.hpp"

namespace tfidf::testing {
namespace {

InputOptions where(Format format, Strings tests) {
  return {.format = format, .where = std::move(tests)};
}

Reading read_first_of(std::string_view bytes, const InputOptions& options) {
  std::istringstream stream{std::string(bytes)};
  return read_all(&stream, options, usual_limits, {{"--time", "time", {"ts"}}});
}

}  // namespace

TEST_CASE("--where keeps the records that pass, with their numbers") {
  const std::string table = "lang,likes,text\nen,9,a\nen,10,b\nfr,1e2,c\n en,,d\n";
  const std::vector<std::pair<Strings, Strings>> cases{
      {{"lang=en"}, {"1=a", "2=b", "4=d"}},
      {{"lang = fr"}, {"3=c"}},
      {{"lang!=en"}, {"3=c"}},
      {{"lang~^f"}, {"3=c"}},
      {{"lang!~n$"}, {"3=c"}},
      {{"likes<10"}, {"1=a"}},
      {{"likes<=10"}, {"1=a", "2=b"}},
      {{"likes>10"}, {"3=c"}},
      {{"likes="}, {"4=d"}},
      {{"likes>=10", "lang=en"}, {"2=b"}},
      {{"text~[ad]", "2>0"}, {"1=a"}},
  };
  for (const auto& [tests, documents] : cases) {
    INFO(tests.front());
    check_reads(table, where(Format::csv, tests), documents);
  }
  check_reads(table, {.format = Format::csv, .group_by = "likes", .where = {"lang=fr"}},
              {"3=c|field=1e2"});
}

TEST_CASE("a missing field passes only != and !~") {
  const std::string records = "{\"text\":\"a\",\"n\":0.5}\n{\"text\":\"b\"}\n";
  for (const char* test : {"n=0.5", "n~.*", "n<1", "n>=0.50"}) {
    check_reads(records, where(Format::json, {test}), {"1=a"});
  }
  for (const char* test : {"n!=0.5", "n!~.*"}) {
    check_reads(records, where(Format::json, {test}), {"2=b"});
  }
  check_reads(records + "{\n", where(Format::json, {"n=0.5"}), {"1=a"}, "input:3: broken");
  check_reads(records + "{\n", where(Format::json, {"n!=0.5"}), {"2=b", "3=(blank)"}, "input:3:");
}

TEST_CASE("--where tests an object as its JSON") {
  const std::string records = R"([{"text":"a","o":{"k": "v"}},{"text":"b","o":null},{"text":"c"}])";
  check_reads(records, where(Format::json, {"o!~."}), {"2=b", "3=c"});
  check_reads(records, where(Format::json, {R"(o~"k":"v")"}), {"1=a"});
}

TEST_CASE("--where compares long ids exactly, and tells of what is no number") {
  check_reads("id,text\n1234567890123456789,a\n1234567890123456790,b\n",
              where(Format::csv, {"id>1234567890123456789"}), {"2=b"});
  check_reads("n,text\n5,a\nN/A,b\n-,c\n", where(Format::csv, {"n>1"}), {"1=a"},
              "input:3: \"N/A\" is not a number");
}

TEST_CASE("--where fails on a number that it cannot read") {
  for (const std::string number : {"1,200", "1 200", "1.2k", "$5", "12%"}) {
    const std::string table = "n,text\n5,a\n\"" + number + "\",b\n";
    check_fails(table, where(Format::csv, {"n>1"}),
                "input:3: --where n > 1 cannot compare \"" + number);
    check_reads(table, where(Format::csv, {R"(n~^\d+$)", "n>1"}), {"1=a"});
  }
  check_reads("text,n\na,5\nb,room 7,5\n", where(Format::csv, {"n>1"}), {"1=a"}, "input:3:");
}

TEST_CASE("text is the document's text, unless the record has another") {
  check_reads("ok\nERROR a\n\nERROR b\n", {.where = {"text~ERROR", "text!~b"}}, {"2=ERROR a"});
  check_reads("1 ok\n2 bad\n  cause\n", {.record_start = "^\\d", .where = {"text~cause"}},
              {"2=2 bad\n  cause"});
  check_reads("<b>a</b>\nb\n", {.where = {"text=a"}, .strip_html = true}, {"1=a"});
  check_reads("body\na\nb\n", {.fields = {"body"}, .where = {"text=b"}}, {"2=b"});
  check_reads("body,text\na,b\nb,a\n", {.fields = {"body"}, .where = {"text=b"}}, {"1=a"});
}

TEST_CASE("--where reaches the record around an array") {
  check_reads(R"({"k":"x","d":[{"t":"a"},{"t":"b","n":1}]}
{"k":"y","d":[{"t":"c"}]}
{"k":"x","d":[{"t":"d"}]})",
              {.fields = {"d[].t"}, .where = {"d[].n!=1", "k=x"}}, {"1=a", "4=d"});
}

TEST_CASE("a mistaken --where is named") {
  check_fails("lang,text\nen,a\n", where(Format::csv, {"lnag=en"}), "\"lnag\" (found: lang, text)");
  check_fails(R"({"text":"a"})", where(Format::json, {"lnag!=en"}), "choose one with --where");
  check_reads("lang,text\nen,a\n", where(Format::csv, {"lang==en"}), {},
              "no record passes --where lang = \"=en\"");
  for (const char* test : {"lang", "=en", "day>2024-01-01", "n<", "text~("}) {
    CHECK_THROWS_AS(read_bytes("", where(Format::csv, {test})), UsageError);
  }
  CHECK_THROWS_WITH(read_bytes("", where(Format::lines, {"level=ERROR"})), contains("text~REGEX"));
}

TEST_CASE("every table must have a tested column") {
  const TempDir dir;
  dir.write("a.csv", "text\na\n");
  dir.write("b.csv", "text,lang\nb,en\nc,fr\n");
  const Strings paths{dir.path("a.csv"), dir.path("b.csv")};
  CHECK_THAT(read_all(paths, {.where = {"lang!=en"}}).failure,
             contains("a.csv:1: no column named \"lang\""));
}

TEST_CASE("a request may name the first of several fields") {
  const InputOptions json{.format = Format::json};
  CHECK(read_first_of("ts,time,text\n1,2,a\n", {.format = Format::csv}).documents ==
        Strings{"1=a|field=2"});
  CHECK(read_first_of(
            R"([{"ts":1,"time":2,"text":"a"},{"time":null,"ts":3,"text":"b"},{"text":"c"}])", json)
            .documents == Strings{"1=a|field=2", "2=b|field=3", "3=c"});
  CHECK(read_first_of(R"({"ts":1,"d":[{"t":"a"},{"t":"b","ts":2}]})", {.fields = {"d[].t"}})
            .documents == Strings{"1=a|field=1", "2=b|field=2"});
  CHECK(read_first_of("a\n", {}).documents == Strings{"1=a"});
  const std::string failure = "any of time, ts (found: text); choose one with --time";
  CHECK_THAT(read_first_of(R"({"text":"a"})", json).failure, contains(failure));
  CHECK_THAT(read_first_of("text\na\n", {.format = Format::csv}).failure, contains(failure));
}

}  // namespace tfidf::testing
