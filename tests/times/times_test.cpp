#include <string>
#include <vector>

#include "helpers/catch.hpp"
#include "times/missing_year.hpp"
#include "times/record_time.hpp"
#include "times/time_checks.hpp"
#include "times/time_range.hpp"
#include "times/time_windows.hpp"
#include "times/time_zone.hpp"

namespace tfidf::testing {
namespace {

std::string window_of(const std::string& time, const std::string& length) {
  TimeZone zone;
  return zone.to_iso(window_start(instant_of(time), parse_window_length(length).value(), zone));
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

TEST_CASE("months and years follow the calendar") {
  const ScopedZone berlin("CET-1CEST,M3.5.0,M10.5.0/3");
  CHECK(window_of("2024-02-29T22:59:59Z", "1mo") == "2024-02-01T00:00:00+01:00");
  CHECK(window_of("2024-02-29T23:00:00Z", "1mo") == "2024-03-01T00:00:00+01:00");
  CHECK(window_of("2026-06-15T00:00:00Z", "3mo") == "2026-04-01T00:00:00+02:00");
  CHECK(window_of("2025-12-31T23:00:00Z", "1y") == "2026-01-01T00:00:00+01:00");
  CHECK(window_of("1969-07-20T00:00:00Z", "10y") == "1960-01-01T00:00:00+01:00");
}

TEST_CASE("a range holds its start and not its end") {
  const ScopedZone tokyo("JST-9");
  TimeZone zone;
  const TimeRange range("2026-03", "2026-03-02T14:05:09.5Z");
  const auto holds = [&](const char* text) {
    return range.contains(range.with_year(parse_time(text).value()), zone);
  };
  CHECK(holds("2026-02-28T15:00:00Z"));
  CHECK_FALSE(holds("2026-02-28T14:59:59.999Z"));
  CHECK(holds("1772460309499"));
  CHECK_FALSE(holds("1772460309500"));
  CHECK(holds("Mar  2 23:05:09"));
  CHECK_THAT(message_of([] { TimeRange("yesterday", {}); }), contains("ISO 8601"));
  CHECK_THAT(message_of([] { TimeRange({}, "Mar 2 14:05:09"); }), contains("--until"));
  CHECK_THAT(message_of([] { TimeRange("2026", "2026-01-01"); }), contains("not before"));
}

TEST_CASE("a time with no year takes the one nearest to the range") {
  const ScopedZone utc("UTC");
  const auto year_of = [](const TimeRange& range, const std::string& day) {
    return spelled(range.with_year(parse_time(day + " 12:00:00").value())).substr(0, 4);
  };
  CHECK(year_of({"2019-12-30", {}}, "Jan 2") == "2020");
  CHECK(year_of({{}, "2020-01-02"}, "Dec 30") == "2019");
  CHECK(year_of({"2019-01-01", "2020-01-01"}, "Nov 1") == "2019");
  CHECK(year_of({"2022-06-01", {}}, "Feb 29") == "2024");
}

TEST_CASE("a kept time gives the same instant, with or without a year") {
  const ScopedZone tokyo("JST-9");
  TimeZone zone;
  const auto text = GENERATE("2026-03-02T14:05:09Z", "2026-03-02 23:05:09", "Mar  2 23:05:09",
                             "Mar  2 09:05:09 -0500");
  const RecordTime time(parse_time(text).value(), zone);
  Timeline part;
  Timeline whole;
  part.add(time);
  whole.merge(part);
  whole.finish(instant_of("2026-06-01"));
  CHECK(whole.instant_of(time, zone) == 1772460309);
}

TEST_CASE("a duration is a positive whole number and a unit") {
  CHECK(parse_window_length("90m") == WindowLength(std::chrono::seconds(5400)));
  for (const std::string text : {"", "5", "m", "0s", "1.5h", "5M", "101y", "-1d", "999999999w"}) {
    CAPTURE(text);
    CHECK_FALSE(parse_window_length(text));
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
