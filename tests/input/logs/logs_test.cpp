#include <random>

#include "input/checks.hpp"
#include "input/logs/log_level.hpp"

namespace tfidf::testing {
namespace {

const InputOptions as_log{.format = Format::log};

/// The number of each record's first line, joined by spaces.
std::string record_starts(std::string_view log, const InputOptions& options = as_log) {
  std::string starts;
  for (const std::uint64_t line : read_both_ways(log, options).lines) {
    starts += (starts.empty() ? "" : " ") + std::to_string(line);
  }
  return starts;
}

/// Each record's value of the field, or its number if it has none.
Strings log_field(std::string_view log, const std::string& name) {
  Strings values = read_both_ways(log, {.format = Format::log, .id = name}).documents;
  for (std::string& value : values) value.resize(value.find('='));
  return values;
}

TEST_CASE("a level comes from a line's header, and not from its message") {
  const std::vector<std::pair<std::string_view, std::string_view>> lines{
      {"2026-03-02 14:00:01,120 - root - WARNING - no ERROR", "warn"},
      {"[Mon Mar 02 14:00:05 2026] [core:error] [pid 7] lost", "error"},
      {"[2026-03-02 14:00:02] production.CRITICAL: lost", "fatal"},
      {"2026-03-02 14:00:04 UTC [7]: [1-1] user=,db= LOG:  error", "info"},
      {"03-17 16:13:38.811  1702  2395 D Window: error", "debug"},
      {"E/Camera( 12): lost", "error"},
      {"F0302 14:00:03.000001 1 a.go:7] lost", "fatal"},
      {"<11>Mar  2 14:00:01 host app: lost", "error"},
      {"2026-03-02T14:00:01Z\terror\tlost", "error"},
      {"\x1b[31mERROR\x1b[0m lost", "error"},
      {"ERROR:root:lost", "error"},
      {"fail: Shop.Orders[0]", "error"},
      {"panic: nil map", "fatal"},
      {"2026-03-02 14:00:01 the server said ERROR twice", ""},
      {"2026-03-02 14:00:01 Error reading the file", ""},
      {"sshd[7]: Received ERROR from the peer", ""},
      {"2026-03-02 14:00:01 GET /ERROR/page", ""},
      {"I have a plan", ""},
      {"[INFORMATIONAL] up", "info"},
      {"[XXXXXMATIONAL] up", ""},
      {"[Emergency] down", "fatal"},
  };
  for (const auto& [line, expected] : lines) {
    INFO(line);
    const auto level = find_level(line);
    CHECK((level ? name_of(*level) : "") == expected);
  }
}

TEST_CASE("each language's stack trace stays with its log line") {
  const std::string_view traces[] = {
      "java.io.IOException: closed\n\tat a.B.c(B.java:2)\nCaused by: a.Bad\n\t... 2 more\n",
      ("Traceback (most recent call last):\n  File \"a.py\", line 3\n    f()\nKeyError: 2\n\n"
       "During handling of the above exception, another exception occurred:\n\n"
       "Traceback (most recent call last):\n  File \"a.py\", line 5\nStopIteration\n"),
      "  File \"a.py\", line 3\n    f()\nshop.NoStock: none left\n",
      "goroutine 1 [running]:\nmain.(*Shop).Take(0x1)\n\t/a.go:3 +0x1\nmain.main()\n\t/a.go:9\n",
      "TypeError: x is null\n    at f (/a.js:1:2) {\n  code: 'E'\n}\n",
      "System.IO.IOException: closed\n   at A.B()\n--- End of stack trace from previous location\n",
      "Stack trace:\n#0 /a.php(3): f()\n#1 {main}\n  thrown in /a.php on line 3\n",
      "app/a.rb:3:in `take'\n\tfrom app/b.rb:9:in `run'\n",
      "stack backtrace:\n   0: shop::take\n             at ./src/main.rs:2:5\n",
      "  File \x1b[35m\"a.py\"\x1b[0m, line 3\n    f()\n\x1b[1;35mStopIteration\x1b[0m: 2\n",
      "\x1b[31mTypeError: x is null\x1b[0m\n\x1b[90m    at f (/a.js:1:2)\x1b[39m\n",
  };
  for (const std::string_view trace : traces) {
    const std::string record = "ERROR lost\n" + std::string(trace);
    INFO(record);
    CHECK(record_starts(record + "all is well\n") ==
          "1 " + std::to_string(std::ranges::count(record, '\n') + 1));
  }
}

TEST_CASE("what starts a log record") {
  CHECK(record_starts("\x1b[32m INFO\x1b[0m up\n\x1b[32m INFO\x1b[0m down\n") == "1 2");
  CHECK(record_starts("INFO up\npanic: nil\n\ngoroutine 1 [running]:\nINFO up\n") == "1 2 5");
  CHECK(record_starts("INFO up\nthread 'main' panicked at a.rs:2:5:\nno stock\nbye now\n") ==
        "1 2 4");
  CHECK(record_starts("  3 miss\n  1 full\nstart\n  more\n  WARN own\n") == "1 2 3 5");
  CHECK(record_starts("INFO up\nError: no disk\nKeyError: 2\n") == "1 2 3");
  CHECK(record_starts("web-1  | ERROR lost\ndb-1   |   ready\n") == "1 2");
  CHECK(record_starts("Mar  2 14:00:01 h app[7]: lost\nMar  2 14:00:01 h app[7]: \tat a.B.c()\n"
                      "Mar  2 14:00:02 h cron[8]:  ran\n") == "1 3");
  CHECK(record_starts("web-1  | > a\nweb-1  | b\nweb-1  | > c\n",
                      {.format = Format::log, .record_start = "^>"}) == "1 3");
}

TEST_CASE("the text of a log record") {
  check_reads(R"({"level":50,"pid":7,"msg":"caf\u00e9","err":{"type":"Io"},"res":{"status":502}})",
              as_log, {"1=error café Io 502"});
  check_reads(R"({"user":"ann","n":1.50,"tags":["a"]})", as_log, {"1=ann 1.50 a"});
  check_reads(R"({"user":"ann","text":""})", as_log, {"1=(blank)"});
  check_reads(R"(level=warn msg="pool low" size=3)", as_log, {"1=warn pool low"});
  check_reads(R"({"level":"info","msg":"a","why":"b"})", {.format = Format::log, .fields = {"why"}},
              {"1=info b"});
  check_reads(R"({"level":"info","msg":"cut of)", as_log, {R"(1={"level":"info","msg":"cut of)"});
  check_reads(R"({"log":"ti","stream":"stdout","time":"2026-03-02T14:00:02Z"})"
              "\n"
              R"({"log":"me\n","stream":"stdout","time":"2026-03-02T14:00:02Z"})",
              as_log, {"1=time"});
  check_reads(R"({"__REALTIME_TIMESTAMP":"1534860261221373","MESSAGE":[104,105]})", as_log,
              {"1=hi"});
  check_reads("a\xff\nb\xff\n", as_log, {"1=a ", "2=b "}, "invalid bytes");
}

TEST_CASE("a log record with no stamp has the time of the one above, in any batch") {
  CHECK(log_field("no time yet\n2026-03-02 14:00:01 up\nit is late\nit ends on 2030-01-01\n"
                  "{\"ts\":1772460309.50,\"msg\":\"a\"}\n2026-03-02T14:00:09Z stdout F b c\n",
                  "time") == Strings{"1", "2026-03-02 14:00:01", "2026-03-02 14:00:01",
                                     "2026-03-02 14:00:01", "1772460309.50",
                                     "2026-03-02T14:00:09Z"});
}

TEST_CASE("a log record is read alike whether or not its batch has a damaged one") {
  CHECK(log_field("2026-03-02T14:00:\xff\xff.2Z stdout F a\nb\n", "time") ==
        Strings{"2026-03-02T14:00:  .2Z", "2026-03-02T14:00:  .2Z"});
  check_reads(
      "a\xff\n"
      R"({"log":"b\u0000c\n","stream":"stdout"})",
      as_log, {"1=a ", std::string("2=b\0c", 5)}, "invalid bytes");
}

TEST_CASE("requests have the same fields in an access log and in JSON") {
  const std::string_view log =
      "shop:80 192.0.2.1 - - [02/Mar/2026:14:05:09 +0000] \"GET /a HTTP/1.1\" 502 5 \"-\" \"b c\"\n"
      R"({"msg":"done","req":{"method":"PUT","url":"/b"},"res":{"statusCode":404}})";
  CHECK(log_field(log, "method") == Strings{"GET", "PUT"});
  CHECK(log_field(log, "path") == Strings{"/a", "/b"});
  CHECK(log_field(log, "status") == Strings{"502", "404"});
  CHECK(log_field(log, "level") == Strings{"error", "warn"});
  CHECK(log_field(log, "client") == Strings{"192.0.2.1", "2"});
  CHECK(log_field(log, "agent") == Strings{"b c", "2"});
  CHECK(log_field(R"({"caf\u00e9":"open"})", "café") == Strings{"open"});
  check_fails(log, {.format = Format::log, .id = "agnet"}, "agent");
}

TEST_CASE("a log record with endless continuation lines is refused") {
  std::string log = "INFO up\nERROR lost\n";
  std::string standing_alone;
  for (int line = 0; line < 1000; ++line) {
    log += "\tat a.B.c(B.java:2)\n";
    standing_alone += "   3 cache miss\n";
  }
  const ReadLimits limits{256, 4096};
  CHECK_THAT(read_bytes(log, as_log, limits).failure, contains("input:2: the record, with"));
  CHECK(read_bytes(standing_alone, as_log, limits).documents.size() == 1000);
}

TEST_CASE("the size limit is for one log record, and not for it and the next line") {
  const std::string line = std::string(300'000, 'a') + "\n";
  CHECK(read_bytes(line + line + line, as_log, {4096, 400'000}).documents.size() == 3);
}

TEST_CASE("log records do not depend on where batches are cut") {
  const Strings wrappers{"",
                         "",
                         "",
                         "web-1  | ",
                         "2026-03-02T14:00:01Z stdout F ",
                         "2026-03-02T14:00:02Z stdout P ",
                         "Mar  2 14:00:01 h app[7]: "};
  const Strings lines{"2026-03-02 14:00:03 ERROR lost",
                      "",
                      "  more",
                      "\tat a.B.c()",
                      "\t/a.go:3",
                      "main.main()",
                      "a.BadError: x",
                      "KeyError: 2",
                      "Stack trace:",
                      "plain words",
                      "Traceback (most recent call last):",
                      "thread 'a' panicked at a.rs:1:1:",
                      "During handling of the above exception",
                      "  WARN own",
                      "{\"msg\":\"\xff\"}"};
  std::mt19937 random(1);
  for (int trial = 0; trial < 400; ++trial) {
    std::string log;
    for (std::size_t line = 0, wrapper = 0; line < 30; ++line) {
      if (random() % 4 == 0) wrapper = random() % wrappers.size();
      log += wrappers[wrapper] + lines[random() % lines.size()] + "\n";
    }
    INFO(log);
    const InputOptions options{.format = Format::log, .id = "time"};
    REQUIRE(read_bytes(log, options, {1 + random() % 300, 1 << 20}) == read_bytes(log, options));
  }
}

}  // namespace
}  // namespace tfidf::testing
