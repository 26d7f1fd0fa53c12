#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <sstream>
#include <tuple>

#include "analyses/patterns/rate_change.hpp"
#include "helpers/answer.hpp"
#include "helpers/catch.hpp"
#include "helpers/random_job.hpp"

namespace tfidf::testing {
namespace {

using LogLines = std::vector<std::string>;

std::istringstream log_stream(const LogLines& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return std::istringstream(text);
}

std::string letter_name(std::size_t number) {
  std::string name = "xq";
  for (; number > 0; number /= 20) name.insert(2, 1, static_cast<char>('g' + number % 20));
  return name;
}

struct FoundPatterns {
  std::vector<std::string> listed;
  std::vector<std::string> template_of_line;
};

FoundPatterns patterns_in(const LogLines& lines, std::mt19937& random) {
  FoundPatterns found;
  std::istringstream in = log_stream(lines);
  RandomJob job(random);
  job.plan().table = std::array{30'000, 200'000, 9'000'000}[random() % 3];
  Answer answer;
  job.run([&](Job& running) {
    answer = answer_of(running, patterns_analysis(), PatternsOptions{}, {&in});
  });
  for (const KeptRow& row : answer.rows)
    found.listed.push_back(fmt::format("{} {} {}", row[1], row[2], row[3]));
  for (const KeptRow& row : answer.assignments) {
    found.template_of_line.resize(row.integer(0));
    found.template_of_line.back() = answer.rows.at(row.integer(1) - 1)[3];
  }
  return found;
}

std::size_t kinds_among(std::string_view format, const LogLines& fillers) {
  std::mt19937 random(1);
  LogLines lines;
  for (const std::string& filler : fillers)
    lines.push_back(fmt::format(fmt::runtime(format), filler));
  return patterns_in(lines, random).listed.size();
}

/// Lines from known statements, with each one's template.
struct PrintedLog {
  LogLines lines;
  LogLines templates;
};

PrintedLog printed_log(std::mt19937& random, int size) {
  static constexpr std::array<std::array<std::string_view, 2>, 5> statements{{
      {"{0}:{0} INFO user {1} logged in from 192.0.2.{0}", "<*> INFO user <*> logged in from <*>"},
      {"{0}:{0} WARN user {1} logged in from 192.0.2.{0}", "<*> WARN user <*> logged in from <*>"},
      {"[{0}] copied /tmp/{1} ({0} KB)", "[<*>] copied <*> (<*> KB)"},
      {"mail from {1} for {2} was queued", "mail from <*> for <*> was queued"},
      {"link up", "link up"},
  }};
  PrintedLog log;
  for (int line = 0; line < size; ++line) {
    const auto& statement = statements[random() % statements.size()];
    log.lines.push_back(fmt::format(fmt::runtime(statement[0]), random() % 200,
                                    letter_name(random() % 100'000),
                                    letter_name(random() % 100'000)));
    log.templates.emplace_back(statement[1]);
  }
  return log;
}

LogLines changes_between(const LogLines& old_lines, const LogLines& new_lines, std::mt19937& random,
                         const DiffOptions& options) {
  LogLines changes;
  std::istringstream old_log = log_stream(old_lines);
  std::istringstream new_log = log_stream(new_lines);
  RandomJob(random).run([&](Job& job) {
    for (const KeptRow& row : answer_of(job, diff_analysis(), options, {&old_log, &new_log}).rows)
      changes.push_back(fmt::format("{} {} {} {} {}", row[0], row[1], row[2], row[3], row[4]));
  });
  return changes;
}

}  // namespace

TEST_CASE("patterns are the statements that printed the lines") {
  std::mt19937 random(GENERATE(range(0, 8)));
  const PrintedLog log = printed_log(random, 1000);
  std::set<std::tuple<long, long, std::string>> ranking;
  for (const std::string& one : std::set(log.templates.begin(), log.templates.end())) {
    ranking.emplace(-std::ranges::count(log.templates, one),
                    std::ranges::find(log.templates, one) - log.templates.begin() + 1, one);
  }
  LogLines expected;
  for (const auto& [count, line, one] : ranking) {
    expected.push_back(fmt::format("{} {} {}", -count, line, one));
  }
  const FoundPatterns found = patterns_in(log.lines, random);
  CHECK(found.listed == expected);
  CHECK(found.template_of_line == log.templates);
}

TEST_CASE("patterns depend on neither the order of lines, nor threads, nor memory") {
  std::mt19937 random(GENERATE(range(0, 8)));
  // So few words that the contexts overlap in every way.
  const LogLines pieces{"ann ",   "bo ", "cy ", "di ", "to ", "moved ",
                        "error ", "7 ",  "ms ", "(",   ": "};
  LogLines lines(1500, "at ");
  for (std::string& line : lines) {
    for (auto left = random() % 7; left > 0; --left) line += pieces[random() % pieces.size()];
  }
  const auto by_line = [&](const FoundPatterns& found) {
    std::map<std::string, std::string> templates;
    for (std::size_t index = 0; index < lines.size(); ++index) {
      templates[lines[index]] = found.template_of_line.at(index);
    }
    return templates;
  };
  const FoundPatterns found = patterns_in(lines, random);
  CHECK(patterns_in(lines, random).listed == found.listed);
  const auto expected = by_line(found);
  std::shuffle(lines.begin(), lines.end(), random);
  CHECK(by_line(patterns_in(lines, random)) == expected);
}

TEST_CASE("how many variants make a word a value") {
  LogLines names;
  for (int number = 0; number < 12; ++number) names.push_back(letter_name(number));
  CHECK(kinds_among("user {} logged in", {"ann", "bo", "cy"}) == 3);
  CHECK(kinds_among("user {} logged in", {"ann", "bo", "cy", "di", "7"}) == 1);
  CHECK(kinds_among("hello {}", {"ann", "bo", "cy", "di"}) == 4);
  CHECK(kinds_among("hello {}", names) == 1);
  CHECK(kinds_among("{}", names) == 12);
  CHECK(kinds_among("the guest was {}", {"paused", "resumed", "moved", "saved"}) == 4);
  names.emplace_back("fred");
  CHECK(kinds_among("user {} logged in", names) == 1);
  names.insert(names.end(), {"Failed", "Accepted", "ERROR", "E"});
  CHECK(kinds_among("{} key for the host", names) == 5);
}

TEST_CASE("a kind with more names than a sample holds does not hide the others") {
  LogLines lines;
  for (int number = 0; number < 20'000; ++number) {
    lines.push_back(
        fmt::format("one of a long row of words that names {} alone", letter_name(number)));
  }
  for (int kind = 0; kind < 3; ++kind) {
    for (const char* name : {"ann", "bo", "cy", "di"}) {
      lines.push_back(fmt::format("{0} door {0} opened by {1}", letter_name(kind), name));
    }
  }
  std::mt19937 random(1);
  CHECK(patterns_in(lines, random).listed.size() == 4);
}

TEST_CASE("diff lists new, more, fewer and gone kinds in this order") {
  std::mt19937 random(GENERATE(range(0, 4)));
  LogLines old_lines{"backup done"};
  old_lines.insert(old_lines.end(), 100, "cache hit");
  old_lines.insert(old_lines.end(), 10, "retry 1");
  LogLines new_lines(5, "cache hit");
  new_lines.insert(new_lines.end(), 2000, "retry 2");
  new_lines.insert(new_lines.end(), {"disk 1 is full", "", "disk 2 is full"});
  for (auto& line : printed_log(random, 400).lines) old_lines.push_back(line);
  for (auto& line : printed_log(random, 800).lines) new_lines.push_back(line);

  CHECK(changes_between(old_lines, new_lines, random, {}) ==
        LogLines{"new 0 2 2006 disk 1 is full", "more 10 2000 6 retry 2", "fewer 100 5 1 cache hit",
                 "gone 1 0 1 backup done"});
  CHECK(changes_between(old_lines, new_lines, random, {.follow = true}) ==
        LogLines{"new 0 1 2006 disk 1 is full"});
  CHECK(changes_between(new_lines, new_lines, random, {}).empty());
  CHECK(changes_between(new_lines, new_lines, random, {.follow = true}).empty());
}

TEST_CASE("following stops reporting a kind once a word in it is seen to vary") {
  std::mt19937 random(1);
  LogLines stream;
  for (int number = 0; number < 50; ++number) {
    stream.push_back(fmt::format("user {} logged out", letter_name(number)));
  }
  CHECK(changes_between({"link up"}, stream, random, {.follow = true}).size() == 3);
  CHECK(changes_between({stream.begin(), stream.begin() + 3}, stream, random, {.follow = true})
            .empty());
}

TEST_CASE("a change of rate must be large and significant") {
  CHECK(change_of(1, 8, 1) == std::nullopt);
  CHECK(change_of(10'000, 20'000, 1) == std::nullopt);
  CHECK(change_of(100, 1000, 10) == std::nullopt);
  CHECK(change_of(100, 1000, 1) == Change::more);
  CHECK(change_of(1000, 500, 0.01) == Change::more);
  CHECK(change_of(1000, 100, 1) == Change::fewer);
  CHECK(change_of(100, 100, 50) == std::nullopt);
  CHECK(typical_growth([](const Visitor<LineKind>& visit) {
          visit({0, {50}, {5050}});
          visit({1, {20}, {20}});
        }) == 1);
}

}  // namespace tfidf::testing
