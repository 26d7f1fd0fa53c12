#include <cstdlib>
#include <string>
#include <vector>

#include "helpers/catch.hpp"
#include "times/missing_year.hpp"
#include "times/time_reader.hpp"
#include "times/time_windows.hpp"
#include "times/time_zone.hpp"
#include "times/written_time.hpp"

namespace tfidf::testing {
namespace {

/// In UTC. It ends in "Z" only if the text had a zone, and starts with "?" if it had no year.
std::string spelled(const std::optional<WrittenTime>& time) {
  if (!time) return "none";
  std::string text = TimeZone().to_iso(time->wall - time->offset.value_or(0));
  if (!time->offset) text.pop_back();
  return time->has_year ? text : '?' + text.substr(4);
}

std::optional<WrittenTime> parse_time(std::string_view value, const TimeRules& rules = {}) {
  return TimeReader(rules).parse(value).time;
}

std::optional<WrittenTime> find_time(std::string_view line, const TimeRules& rules = {}) {
  return TimeReader(rules).find(line).time;
}

std::int64_t instant_of(const std::string& text) {
  const WrittenTime time = parse_time(text).value();
  return time.wall - time.offset.value_or(0);
}

struct ScopedZone {
  explicit ScopedZone(const char* name) { setenv("TZ", name, 1); }
  ~ScopedZone() { unsetenv("TZ"); }
};

std::string window_of(const std::string& time, const std::string& length) {
  TimeZone zone;
  return zone.to_iso(window_start(instant_of(time), parse_duration(length).value(), zone));
}

std::string years_of(const std::vector<std::string>& days, const std::string& today) {
  MissingYear missing;
  for (const std::string& day : days) missing.add(instant_of(day + " 12:00:00"));
  missing.decide(instant_of(today));
  std::string years;
  for (const std::string& day : days) {
    years += TimeZone().to_iso(missing.complete(instant_of(day + " 12:00:00"))).substr(0, 4) + ' ';
  }
  return years;
}

}  // namespace

TEST_CASE("each usual form of a time is read, alone and in a line") {
  const ScopedZone utc("UTC");
  for (const std::string text :
       {"2026-03-02T14:05:09Z", "2026-03-02T23:05:09.123456+09:00", "2026-03-02 09:05:09 -0500",
        "2026-03-02 15:05:09+01", "2026-03-02 14:05:09 UTC", "20260302T140509Z", "1772460309",
        "1772460309.75", "1772460309750", "1772460309750000", "1772460309750000000",
        "Mon Mar 02 14:05:09 +0000 2026", "Mon, 2 Mar 2026 15:05:09 +0100 (CET)",
        "2 Mar 2026 08:05:09 CST", "02/Mar/2026:06:05:09 -0800", "Mon Mar  2 09:05:09 EST 2026"}) {
    CAPTURE(text);
    CHECK(spelled(parse_time(text)) == "2026-03-02T14:05:09Z");
    CHECK(spelled(find_time("192.0.2.1 - [" + text + "] at 2001-01-01")) == "2026-03-02T14:05:09Z");
  }
  for (const std::string text :
       {"2026-03-02 14:05:09,123", "2026/03/02 14:05:09", "2026-03-02-14.05.09.675872",
        "Mon Mar 02 14:05:09.123 2026", "March 2, 2026 2:05:09 PM", "Mar 2, 2026, 2:05:09\u202fPM",
        "Mar 2, 2026 at 2:05:09\u00a0p.m.", "2026-03-02 2:05:09pm", "2026-03-02\t14:05:09",
        "2026/03/02 - 14:05:09", "2026-03-02][14:05:09", "2 Mar 2026, 14:05:09",
        "02-Mar-2026 14:05:09"}) {
    CAPTURE(text);
    CHECK(spelled(parse_time(' ' + text + ' ')) == "2026-03-02T14:05:09");
    CHECK(spelled(find_time("INFO " + text + " -12 left")) == "2026-03-02T14:05:09");
  }
  CHECK(spelled(find_time("\x1b[1;32m2026-03-02 14:05:09\x1b[0m up")) == "2026-03-02T14:05:09");
  CHECK(spelled(find_time("2026-03-02 02:05:09 pmon up")) == "2026-03-02T02:05:09");
  CHECK(spelled(parse_time("1.772460309e9")) == "2026-03-02T14:05:09Z");
  CHECK(spelled(parse_time("20260302140509")) == "2026-03-02T14:05:09");
  CHECK(spelled(parse_time("1969-12-31")) == "1969-12-31T00:00:00");
  CHECK(spelled(parse_time("2016-12-31T23:59:60Z")) == "2016-12-31T23:59:59Z");
  CHECK(spelled(find_time("<13>Feb 29 14:05:09 2001:db8::1 up")) == "?-02-29T14:05:09");
  CHECK(spelled(find_time("msg=audit(1772460309.243:24)")) == "2026-03-02T14:05:09Z");
}

TEST_CASE("what only looks like a time is not read as one") {
  for (const std::string text : {"", "2026", "12.5", "2026-02-30", "2026-03-02T25:00:00", "May 5",
                                 "2026-03-02 14:05:09 IST", "99999999999999999999", "1e400"}) {
    CAPTURE(text);
    CHECK(spelled(parse_time(text)) == "none");
  }
  for (const std::string line : {"sent packets=1772460309", "10.1.2.30 up", "GET /2026/03/02/a",
                                 "due on 03/04/2026", "2026-03-02 25:00:00 up"}) {
    CAPTURE(line);
    CHECK(spelled(find_time(line)) == "none");
  }
  CHECK_THAT(explain_flaw(TimeReader().parse("03/04/2026")), contains("--time-format"));
  CHECK_THAT(explain_flaw(TimeReader().find("INFO 17/06/09 20:10:40")), contains("17/06/09"));
}

TEST_CASE("a format reads any other form") {
  const ScopedZone utc("UTC");
  CHECK(spelled(parse_time("03/04/2026", {"%d/%m/%Y"})) == "2026-04-03T00:00:00");
  CHECK(spelled(parse_time("31/04/2026", {"%d/%m/%Y"})) == "none");
  CHECK(spelled(parse_time("03/04/2026", {"%d/%m/%y"})) == "none");
  CHECK(spelled(parse_time("03/04/26 01:02:03.45 PM +0100", {"%m/%d/%y %I:%M:%S.%f %p %z"})) ==
        "2026-03-04T12:02:03Z");
  CHECK(spelled(find_time("a [10.30 16:49:06] b", {"%m.%d %H:%M:%S"})) == "?-10-30T16:49:06");
  CHECK_THAT(message_of([] { parse_time("", {"%Q"}); }), contains("%Q is not a code"));
  CHECK_THAT(message_of([] { parse_time("", {"dd/MM/yyyy"}); }), contains("strptime"));
}

TEST_CASE("windows follow the clocks when they change") {
  const ScopedZone berlin("CET-1CEST,M3.5.0,M10.5.0/3");
  CHECK(window_of("2026-10-25T00:30:00Z", "1h") == "2026-10-25T02:00:00+02:00");
  CHECK(window_of("2026-10-25T01:30:00Z", "1h") == "2026-10-25T02:00:00+01:00");
  CHECK(window_of("2026-10-25T22:59:59Z", "1d") == "2026-10-25T00:00:00+02:00");
  CHECK(window_of("2026-10-25T23:00:00Z", "1d") == "2026-10-26T00:00:00+01:00");
  CHECK(window_of("2026-03-29T01:10:00Z", "2h") == "2026-03-29T03:00:00+02:00");
  CHECK(window_of("2026-03-29T04:00:00Z", "6h") == "2026-03-29T06:00:00+02:00");
  CHECK(window_of("2026-03-29T21:00:00Z", "1w") == "2026-03-23T00:00:00+01:00");
  CHECK(window_of("2026-03-02T23:03:00Z", "7m") == "2026-03-03T00:00:00+01:00");
  CHECK(window_of("1969-12-31T12:00:00Z", "1w") == "1969-12-29T00:00:00+01:00");

  const ScopedZone havana("CST5CDT,M3.2.0/0,M11.1.0/1");  // it changes at midnight
  CHECK(window_of("2026-03-08T12:00:00Z", "1d") == "2026-03-08T01:00:00-04:00");
  CHECK(window_of("2026-11-01T12:00:00Z", "1d") == "2026-11-01T00:00:00-04:00");
}

TEST_CASE("a duration is a positive whole number and a unit") {
  CHECK(parse_duration("90m") == 5400);
  for (const std::string text : {"", "5", "m", "0s", "1.5h", "5M", "1mo", "-1d", "999999999w"}) {
    CAPTURE(text);
    CHECK_FALSE(parse_duration(text));
  }
}

TEST_CASE("a log with no years ends as recently as it can, in any order") {
  const ScopedZone utc("UTC");
  CHECK(years_of({"Jan  1", "Dec 31"}, "2026-01-01") == "2026 2025 ");
  CHECK(years_of({"Dec 20", "Jan  5", "Dec 28"}, "2026-12-26") == "2025 2026 2025 ");
  CHECK(years_of({"Jun 14", "Jul 27"}, "2026-07-01") == "2025 2025 ");
  CHECK(years_of({"Jan  1"}, "2026-12-31") == "2027 ");
  CHECK(years_of({"Dec 31", "Feb 29"}, "2026-07-01") == "2023 2024 ");
}

}  // namespace tfidf::testing
