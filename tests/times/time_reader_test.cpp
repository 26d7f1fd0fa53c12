#include <ctime>
#include <fstream>
#include <random>
#include <string>

#include "helpers/catch.hpp"
#include "times/time_checks.hpp"
#include "times/time_names.hpp"

namespace tfidf::testing {
namespace {

bool has_zone_database() {
  return TimeZone::named("Europe/Moscow").has_value();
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

TEST_CASE("rarer forms are read whole") {
  const ScopedZone utc("UTC");
  for (const std::string text :
       {"Mon Mar  2 17:05:09 +03 2026", "2026-03-02 11:05:09.123 -03",
        "Mon Mar 2 15:05:09 2026 +0100", "Mon, 02 Mar 26 09:05:09 -0500",
        "2026-03-02 22:05:09 CST +0800", "14:05:09 UTC Mon Mar 2 2026", "2026-03-03 01:05:09 AEDT",
        "Mon Mar 02 2026 15:05:09 GMT+0100", "2026-03-02t14:05:09z",
        "2026-03-02 15:05:09.5 +0100 CET m=+0.01", "Mon 02 Mar 2026 02:05:09 PM UTC"}) {
    CAPTURE(text);
    CHECK(spelled(parse_time(text)) == "2026-03-02T14:05:09Z");
    CHECK(spelled(find_time(text + " [42] up")) == "2026-03-02T14:05:09Z");
  }
  for (const std::string text :
       {"14:05:09 2026-03-02", "2026-Mar-02 14:05:09", "2026 Mar  2 14:05:09",
        "20260302-14:5:9:606", "20260302 140509", "2026年3月2日 14:05:09",
        "March 2nd, 2026 14:05:09", "I20260302 14:05:09.1", "2026:03:02 14:05:09"}) {
    CAPTURE(text);
    CHECK(spelled(parse_time(text)) == "2026-03-02T14:05:09");
    CHECK(spelled(find_time(text + " up")) == "2026-03-02T14:05:09");
  }
  CHECK(spelled(parse_time("20260302140509123")) == "2026-03-02T14:05:09");
}

TEST_CASE("a line's own stamp wins over a date in its message") {
  const ScopedZone utc("UTC");
  for (const std::string line :
       {"I0302 14:05:09.923933 35 a.go:44] due 2019-05-01 10:00:00",
        "03-02 14:05:09.811 D 2019-05-01", "Mar  2 14:05:09 host cannot parse 03/04/2026 10:00"}) {
    CAPTURE(line);
    CHECK(spelled(find_time(line)) == "?-03-02T14:05:09");
  }
  for (const std::string line :
       {"msg=\"it ended on 2019-05-01 10:00:00\" time=2026-03-02T14:05:09",
        "expires=2019-05-01T10:00:00 ts=2026-03-02T14:05:09", "date=2026-03-02 time=14:05:09",
        "backup-2019-05-01 | 2026-03-02 14:05:09 up",
        "2001:db8::1:2:3 - ann [02/Mar/2026:14:05:09]", "00:11:22:33:44:55 2026-03-02 14:05:09 up",
        "app.log:12:2026-03-02 14:05:09 up", "12:2026-03-02 14:05:09 up",
        "it was posted on 2026-03-02 14:05:09"}) {
    CAPTURE(line);
    CHECK(spelled(find_time(line)) == "2026-03-02T14:05:09");
  }
  CHECK_FALSE(TimeReader().find("\tat a.B.run(B.java:7) since 2019-05-01").found());
  CHECK_FALSE(TimeReader().find("ParseException: cannot parse 03/04/2026 10:00").found());
  CHECK(spelled(find_time("14:05:09 INFO the key expires 2019-05-01")) == "none");
  for (const char* line :
       {"\tat a.B.run(B.java:7) since 2019-05-01", "Expired on 2019-05-01 10:00:00",
        "ParseException: cannot parse 03/04/2026 10:00"}) {
    CAPTURE(line);
    CHECK_FALSE(TimeReader().find_in_head(line).found());
  }
}

TEST_CASE("a stamp that cannot be read exactly is refused, with the reason") {
  const ScopedZone utc("UTC");
  for (const auto& [text, flaw] : {std::pair{"25/04/2026 10:00", StampFlaw::ambiguous_order},
                                   {"081109 203615", StampFlaw::ambiguous_order},
                                   {"02-Mar-26 14:05:09", StampFlaw::ambiguous_order},
                                   {"2026-03-02 14:05:09 IST", StampFlaw::ambiguous_zone},
                                   {"Mon Mar  2 14:05:09 XYZ 2026", StampFlaw::unknown_zone},
                                   {"01/Mai/2025:14:29:29", StampFlaw::foreign_month},
                                   {"Okt  1 14:29:29", StampFlaw::foreign_month},
                                   {"2026-02-30 10:00:00", StampFlaw::impossible},
                                   {"2026-03-02 25:00:00", StampFlaw::impossible},
                                   {"2026-03-02 午後2:05:09", StampFlaw::unknown_form},
                                   {"2026-03-02 14:05:09+25:00", StampFlaw::unknown_zone},
                                   {"14:05:09", StampFlaw::no_date}}) {
    CAPTURE(text);
    CHECK(TimeReader().parse(text).flaw == flaw);
    CHECK(TimeReader().find(text + std::string(" up")).flaw == flaw);
  }
  CHECK(TimeReader({"%d/%m/%Y"}).parse("2026-03-02").flaw == StampFlaw::other_format);
  CHECK(TimeReader({"%d/%m/%Y"}).parse("03/25/2026").flaw == StampFlaw::impossible);
}

TEST_CASE("the format that an error suggests reads the stamp") {
  const ScopedZone utc("UTC");
  const std::string text = GENERATE("2/3/2026 2:05:09 PM", "02.03.26, 14:05:09.123",
                                    "02-Mar-26 14:05:09", "260302 140509", "14:05:09 02/03/2026");
  const std::string message = explain_flaw(TimeReader().parse(text));
  const std::size_t start = message.find('\'') + 1;
  const TimeRules rules{message.substr(start, message.size() - 1 - start)};
  CAPTURE(message);
  CHECK(spelled(parse_time(text, rules)) == "2026-03-02T14:05:09");
  CHECK(spelled(find_time(text + " up", rules)) == "2026-03-02T14:05:09");
}

TEST_CASE("a format drops no part of a time") {
  const ScopedZone utc("UTC");
  CHECK(spelled(find_time("02/03/2026 06:05:09 PST a", {"%d/%m/%Y %T %Z"})) ==
        "2026-03-02T14:05:09Z");
  CHECK(spelled(find_time("02/03/2026 3:05:09 PM CET", {"%d/%m/%Y %R"})) == "2026-03-02T14:05:09Z");
  CHECK(spelled(find_time("02/03/26 14:05:09", {"%d/%m/%Y %T"})) == "none");
  CHECK(spelled(parse_time("2026-061", {"%Y-%j"})) == "2026-03-02T00:00:00");
  CHECK(spelled(parse_time("2026-W01-1", {"%G-W%V-%u"})) == "2025-12-29T00:00:00");
  CHECK(spelled(parse_time("2026 09 Mon", {"%Y %U %a"})) == "2026-03-02T00:00:00");
  CHECK(spelled(parse_time("86400", {"%s"})) == "1970-01-02T00:00:00Z");
}

TEST_CASE("a locale adds its language's months") {
  const ScopedZone utc("UTC");
  for (const auto& [locale, text] : {std::pair{"de", "02/Mär/2026:14:05:09"},
                                     {"de", "2. MÄRZ 2026 14:05:09"},
                                     {"de", "02/Mar/2026:14:05:09"},
                                     {"fr", "lun. 2 mars 2026 14:05:09"},
                                     {"es", "2 mar. 2026 14:05:09"},
                                     {"ru", "2 марта 2026 14:05:09"}}) {
    CAPTURE(text);
    CHECK(spelled(find_time(text, {.locale = locale})) == "2026-03-02T14:05:09");
  }
  CHECK(MonthNames("fr").find("jui") == 0);
  const auto is_month = [](std::string_view text) {
    return is_month_in_date(text.substr(text.find("mai"), 3), text);
  };
  CHECK(is_month("mai  1 14:05:09 host"));
  CHECK(is_month("le 1 mai 2025"));
  CHECK_FALSE(is_month("user mai 12 times"));
}

TEST_CASE("an abbreviation means what it does in the user's zone, and on that date") {
  if (!has_zone_database()) {
    WARN("skipped: no tz database");
    return;
  }
  const auto read_in = [](const char* zone, const char* text) {
    const ScopedZone scoped(zone);
    return parse_time(text).value().offset.value() / 60;
  };
  CHECK(read_in("Asia/Manila", "2020-06-02 14:05 PST") == 480);
  CHECK(read_in("Asia/Kolkata", "2020-06-02 14:05 PST") == -480);
  CHECK(read_in("Asia/Kolkata", "2020-06-02 14:05 IST") == 330);
  CHECK(read_in("Europe/Dublin", "2020-06-02 14:05 IST") == 60);
  CHECK(read_in("Europe/Berlin", "2026-10-25 02:30 CET") == 60);
  CHECK(read_in("XYZ-3", "Mon Mar  2 14:05:09 XYZ 2026") == 180);
  CHECK(read_in("UTC", "2012-06-02 14:05 MSK") == 240);
  CHECK(read_in("UTC", "2021-06-02 14:05 MSK") == 180);
}

TEST_CASE("the lists of abbreviations agree with the tz database") {
  std::ifstream table("/usr/share/zoneinfo/zone.tab");
  if (!table) WARN("skipped: no tz database");
  for (std::string line; std::getline(table, line);) {
    if (line.starts_with('#')) continue;
    const std::size_t start = line.find('\t', 3) + 1;
    const std::string name = line.substr(start, line.find('\t', start) - start);
    if (name == "Asia/Manila" || name == "America/Havana") continue;
    const ScopedZone scoped(name.c_str());
    tzset();
    for (const std::time_t instant : {1'705'000'000, 1'720'000'000}) {
      std::tm parts{};
      localtime_r(&instant, &parts);
      CAPTURE(name, parts.tm_zone);
      CHECK(TimeZone().offset_at(instant) == parts.tm_gmtoff);
      if (!TimeCursor::is_letter(parts.tm_zone[0])) continue;
      const ZoneName* const known = find_zone_name(parts.tm_zone);
      REQUIRE(known != nullptr);
      if (known->meaning == ZoneName::Meaning::fixed) CHECK(60 * known->minutes == parts.tm_gmtoff);
    }
  }
}

TEST_CASE("any instant that strftime writes in a usual form is read back") {
  const ScopedZone berlin("CET-1CEST,M3.5.0,M10.5.0/3");
  TimeReader reader;
  std::mt19937 random(1);
  for (const char* format : {"%FT%T%z", "%F %T %Z", "%a %b %e %T %Z %Y", "%a, %d %b %Y %T %z",
                             "%d/%b/%Y:%T %z", "%B %d, %Y %I:%M:%S %p %Z", "%T %Z %F"}) {
    for (int round = 0; round < 200; ++round) {
      const std::time_t instant = random() % 4'000'000'000;
      std::tm parts{};
      std::string text(64, ' ');
      text.resize(std::strftime(text.data(), text.size(), format, localtime_r(&instant, &parts)));
      CAPTURE(text);
      CHECK(reader.zone().instant_of(reader.parse(text).time.value()) == instant);
      CHECK(reader.zone().instant_of(reader.find("WARN " + text + " up").time.value()) == instant);
    }
  }
}

}  // namespace tfidf::testing
