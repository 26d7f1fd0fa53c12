#include <sstream>

#include "input/checks.hpp"
#include "input/input_start.hpp"

namespace tfidf::testing {
namespace {

std::optional<Format> format_of(const std::string& bytes) {
  std::istringstream stream(bytes);
  DocumentSource source{&stream};
  look_at_start(source, {});
  return source.start->format;
}

std::string lines_of(std::string_view line, std::size_t count) {
  std::string lines;
  for (std::size_t index = 0; index < count; ++index) lines += line;
  return lines;
}

TEST_CASE("content shows JSON, tweets and tables with a header") {
  const auto [bytes, format] = GENERATE(table<std::string, Format>({
      {"{\"text\":\"a\"}\n{\"text\":\"b\n", Format::json},
      {"ext\":\"a\"}\n{\"text\":\"b\"}\n{\"text\":\"c\"}\n", Format::json},
      {"[\n {\n  \"text\": \"a\"\n }\n]", Format::json},
      {R"({"id":"7","text":"a","author_id":"3"})", Format::json},
      {R"({"id_str":"7","text":"a"})", Format::twitter},
      {R"({"data":[{"id":"1234567890123456789","text":")" + std::string(99'000, 'a'),
       Format::twitter},
      {"window.YTD.tweets.part0 = [ ]", Format::twitter},
      {"```json\n[\n{\"text\": \"a\"}]\n```", Format::json},
      {"id,text\n1,a\n", Format::csv},
      {"id,text\r1,a\r", Format::csv},
      {"Export\n\nid;Text\n1;a\n", Format::csv},
      {"a,b\n1,2\n", Format::csv},
      {"id\ttext\n1\t\"a\n", Format::tsv},
      {"id\ttext\n1\t\"a\nb\"\n", Format::csv},
  }));
  INFO(bytes.substr(0, 80));
  CHECK(format_of(bytes) == format);
}

TEST_CASE("prose and logs stay lines") {
  const std::string bytes = GENERATE(
      "", "text\noak\n", "Well, fine\nYes, we can do all of that\nNo, thanks\n",
      "oak,elm\nash,fir\n", "good,it was a fine day\nbad,it was a foul day\n",
      "INFO|main|started\nINFO|db|read all the rows\n",
      "2026-03-02 14:00:00,123 INFO a\n2026-03-02 14:00:01,123 INFO b\n",
      "[1] started\n[2] stopped\n", "[1]\n[2]\n", "{\"pid\":1} started\n{\"pid\":1} stopped\n",
      "{\"a\":1}\nplain\nplain\n", "{x} y\n");
  INFO(bytes);
  CHECK(format_of(bytes) == Format::lines);
}

TEST_CASE("the one field of prose is the text") {
  check_reads("id,review\n1,a very fine day\n", {}, {"1=a very fine day"}, "column \"review\"");
  check_reads(
      R"({"id":"x","post":{"note":"\u6771\u4eac\u306f\u3068\u3066\u3082\u6674\u308c\u305f"}})", {},
      {"1=東京はとても晴れた"}, "field \"post.note\"");
  check_fails("q,a\nis it a day,it is a day\n", {}, "may be the text (q, a)");
  check_fails(R"({"q":"is it a day","a":"it is a day"})", {}, "may be the text (q, a)");
  check_fails("id;review\n1;a very fine day\n", {.format = Format::tsv}, "no column named");
  check_fails("1,a very fine day\n2,a very foul day\n", {.format = Format::csv}, "no column named");
}

TEST_CASE("surplus cells belong to a last column of text") {
  check_reads("id,text\n1,oak, elm,\"a,b\"\n2,ash\n", {}, {"1=oak, elm,a,b", "2=ash"});
}

TEST_CASE("a run fails if more than five records and more than 1 in 100 are damaged") {
  const auto failure = [](std::size_t before, std::size_t damaged, std::size_t after) {
    const std::string bytes =
        lines_of("a\n", before) + lines_of("\xff\n", damaged) + lines_of("a\n", after);
    const Reading reading = read_bytes(bytes);
    CHECK(read_bytes(bytes, {}, {333, usual_limits.record_bytes}).failure == reading.failure);
    CHECK(read_bytes(bytes, {.lenient = true}).failure.empty());
    return reading.failure;
  };
  CHECK(failure(0, 5, 0).empty());
  CHECK(failure(0, 6, 594).empty());
  CHECK_THAT(failure(0, 6, 593), contains("6 of 599 records are damaged"));
  CHECK_THAT(failure(9'899, 101, 20'000), contains("of the first 10000"));
  CHECK(failure(9'900, 101, 20'000).empty());
}

}  // namespace
}  // namespace tfidf::testing
