#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "helpers/catch.hpp"
#include "tfidf/tfidf.hpp"

namespace tfidf::testing {
namespace {

using Lines = std::vector<std::string>;

/// Adds a line with these columns of each row.
OnResult collect(Lines& lines, const Lines& columns) {
  return [&lines, columns](const ResultRow& row) {
    Lines cells;
    for (const std::string& column : columns) {
      const bool is_text = std::holds_alternative<std::string_view>(row[column]);
      cells.push_back(is_text ? std::string(row.text(column))
                              : std::to_string(row.integer(column)));
    }
    lines.push_back(fmt::format("{}", fmt::join(cells, " ")));
  };
}

const Lines tickets{"wifi drops", "wifi drops", "refund please", "", "refund now"};
const Lines products{"router", "router", "billing", "", "billing"};

}  // namespace

TEST_CASE("keywords group a range of time by the calendar") {
  const Lines days{"2025-06-01", "2025-07-01", "2026-06-01", "", "2027-06-01"};
  Lines found;
  keywords(Input::columns({{"text", tickets}, {"day", days}}),
           {.input = {.until = "2027", .time = "day"}}, {.every = std::chrono::years(1), .top = 1},
           collect(found, {"term", "size"}));
  CHECK(found == Lines{"drops 2", "please 1"});
}

TEST_CASE("keywords group the documents by a column in memory") {
  Lines found;
  const Input table = Input::columns({{"text", tickets}, {"product", products}});
  keywords(table, {}, {.group_by = {"product"}, .top = 1},
           collect(found, {"group", "term", "count"}));
  CHECK(found == Lines{"router drops 2", "billing refund 2"});
  CHECK_THROWS_AS(keywords(table, {}, {}, collect(found, {})), UsageError);
  CHECK_THROWS_AS(keywords(table, {}, {.every = std::chrono::seconds(0)}, collect(found, {})),
                  UsageError);
  CHECK_THROWS_AS(rare(table, {.input = {.group_by = "product"}}, {}, collect(found, {})),
                  UsageError);
}

TEST_CASE("search, similar and diff take a second input") {
  const Input input = Input::columns({{"text", tickets}, {"product", products}});
  Lines found;
  search(input, {}, {.query = "please", .show = {"product"}}, collect(found, {"doc", "product"}));
  search(input, {}, {.queries = Input::strings({{"now", "please"}})},
         collect(found, {"query", "doc"}));
  CHECK(found == Lines{"3 billing", "1 5", "2 3"});

  found.clear();
  std::istringstream targets("nothing\nrefund now\n");
  similar(input, {}, {.min_score = 0.99, .to = Input::stream(targets)}, [&](const ResultRow& row) {
    found.push_back(
        fmt::format("{} {} {}", row.integer("doc"), row.integer("other"), row.score("score")));
  });
  CHECK(found == Lines{"5 2 1"});

  found.clear();
  diff(Input::strings({{"disk 1 ok"}}), Input::strings({{"disk 2 ok", "disk on fire"}}), {}, {},
       collect(found, {"change", "doc", "text"}));
  CHECK(found == Lines{"new 2 disk on fire"});
}

TEST_CASE("diff divides one log at a time, and patterns lists values") {
  const Lines lines{"2026-03-02T14:00:00Z INFO job 7 done",
                    "2026-03-02T14:06:00Z ERROR disk 3 is full"};
  const Input log = Input::strings(lines);
  Lines found;
  diff(log, {}, {.at = "2026-03-02T14:05Z"}, collect(found, {"change", "level"}));
  CHECK(found == Lines{"new error", "gone info"});
  CHECK_THROWS_AS(diff(log, {}, {}, collect(found, {"change"})), UsageError);

  found.clear();
  patterns(log, {}, {.pattern = {2}, .values = true}, collect(found, {"position", "value"}));
  CHECK(found == Lines{"1 2026-03-02T14:06:00Z", "2 3"});
}

TEST_CASE("dedupe, cluster and patterns also give assignments") {
  const Input input = Input::strings(tickets);
  Lines found;
  dedupe(input, {}, {.assignments = collect(found, {"doc", "kept"})},
         collect(found, {"doc", "repeats"}));
  CHECK(found == Lines{"1 2", "3 1", "5 1", "1 1", "2 1", "3 3", "5 5"});

  found.clear();
  cluster(input, {}, {.clusters = 2, .top = 1, .assignments = collect(found, {"cluster"})},
          collect(found, {"keywords"}));
  CHECK(found == Lines{"drops", "refund", "1", "1", "2", "2"});

  found.clear();
  patterns(Input::strings({{"got 1", "lost", "got 2"}}), {},
           {.assignments = collect(found, {"pattern"})}, collect(found, {"count", "template"}));
  CHECK(found == Lines{"2 got <*>", "1 lost", "1", "2", "1"});
}

TEST_CASE("dedupe drops what another input has") {
  std::istringstream seen("answer,question\nwifi drops,Refund now!\n");
  Lines found;
  dedupe(Input::strings(tickets), {}, {.to = Input::stream(seen), .to_field = "question"},
         collect(found, {"doc", "repeats"}));
  CHECK(found == Lines{"1 2", "3 1"});
}

TEST_CASE("rare judges by a model, and lists of words need no file") {
  const Model model =
      fit(Input::strings({{"oak", "elm"}}), {.terms = {.tokenizer = Tokenizer::logs}});
  const Input input = Input::strings({{"oak", "yew", "yew"}});
  Lines found;
  rare(input, {}, {.top = 1}, collect(found, {"text"}));
  rare(input, {}, {.top = 1, .model = model}, collect(found, {"text"}));
  rare(input, {.terms = {.stop_list = {"oak"}}}, {.top = 1}, collect(found, {"text"}));
  rare(input, {.weights = {.vocabulary_list = {"yew"}}}, {.top = 1}, collect(found, {"text"}));
  CHECK(found == Lines{"oak", "yew", "yew", "yew"});
}

TEST_CASE("a callback's exception ends an analysis, and so does a column that it lacks") {
  const Input input = Input::strings(tickets);
  CHECK_THROWS_AS(
      rare(input, {}, {}, [](const ResultRow& /*row*/) { throw std::range_error("enough"); }),
      std::range_error);
  Lines found;
  CHECK_THROWS_AS(rare(input, {}, {}, collect(found, {"nope"})), UsageError);
}

}  // namespace tfidf::testing
