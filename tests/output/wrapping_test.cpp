// Text for people: passages, wrapped lines, and the tables that hold them.
#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "helpers/catch.hpp"
#include "output/fake_rows.hpp"
#include "output/listings/presentation.hpp"
#include "output/terminal/text_fitter.hpp"

namespace tfidf::testing {
namespace {

/// The lines joined by `|`. A mark begins with `[`.
std::string wrapped(const Passage& passage, unsigned width) {
  std::string all;
  for (const FittedText& line : TextFitter().wrap(passage, width, "[")) {
    all.append(all.empty() ? "" : "|").append(line.text);
  }
  return all;
}

std::string grouped_table(unsigned width) {
  using Kind = ListingColumn::Kind;
  using Values = std::array<ListingValue, 3>;
  Listing listing{
      {{"group", Kind::name}, {"score", Kind::score}, {"text", Kind::text}}, [](const auto& visit) {
        visit(Values{"trees", 4.0, "an oak, an elm and a yew stand by the old mill pond"});
        visit(Values{"trees", 2.0, "fir"});
        visit(Values{"fish", 1.0, "cod"});
      }};
  listing.present = [] {
    return Presentation{.group_columns = {0}, .heading = [](ListingRow row) {
                          return GroupHeading{std::string(text_in(row[0])), "note"};
                        }};
  };
  return captured(
      [&](OutputFile& file) { write_listing(listing, {.format = "table", .width = width}, file); });
}

}  // namespace

TEST_CASE("lines break between words, and within one only if it is too long") {
  CHECK(wrapped({"an oak and an elm"}, 10) == "an oak and|an elm");
  CHECK(wrapped({"a abcdefghijklmnopq"}, 12) == "a abcdefghij|klmnopq");
  CHECK(wrapped({"雨が降る。猫"}, 8) == "雨が降|る。猫");
  CHECK(wrapped({"👩‍👩‍👧👩‍👩‍👧"}, 3) ==
        "👩‍👩‍👧|👩‍👩‍👧");
  CHECK(wrapped({"\u060012 oak"}, 6) == "\u060012|oak");
  CHECK(wrapped({"猫猫"}, 1) == "猫|猫");
}

TEST_CASE("a mark follows its words through escapes and over lines") {
  CHECK(wrapped({"\x1b oak elm", {{2, 9}}}, 8) == "\\x1b [oak\x1b[0m|[elm\x1b[0m");
}

TEST_CASE("wrapping loses nothing but spaces, and no line is too wide") {
  const std::array<std::string_view, 8> pieces{"oak", " ",       "  ",       "猫",
                                               "。",  "e\u0301", "👍🏽", "/"};
  std::mt19937 random(5);
  TextFitter fitter;
  for (int round = 0; round < 500; ++round) {
    std::string text;
    for (auto left = random() % 40; left > 0; --left) text += pieces[random() % pieces.size()];
    const unsigned width = 2 + random() % 20;
    std::string joined;
    for (const FittedText& line : fitter.wrap({text}, width, "")) {
      REQUIRE(line.width <= width);
      REQUIRE(line.width == fitter.fit(line.text, width).width);
      joined += line.text;
    }
    std::erase(text, ' ');
    std::erase(joined, ' ');
    REQUIRE(joined == text);
  }
}

TEST_CASE("of a long text, the passage with the marks is shown") {
  std::string text;
  for (int count = 0; count < 2000; ++count) text += "猫";
  CHECK(Passage::of(text).text == text.substr(0, 3 * Passage::most_characters) + "…");
  CHECK_FALSE(Passage::of(text.substr(0, 3 * Passage::most_characters)).is_cut);

  const Passage passage = Passage::of(text + "oak" + text, {{text.size(), text.size() + 3}});
  CHECK((passage.is_cut && passage.text.starts_with("…猫") && passage.text.ends_with("猫…")));
  REQUIRE(passage.marks.size() == 1);
  CHECK(passage.text.substr(passage.marks[0].begin, 3) == "oak");
}

TEST_CASE("groups have headings, and text goes beneath where it would be too narrow") {
  CHECK(grouped_table(60) ==
        "  score           text\n"
        "trees (note)\n"
        "  4      ███████  an oak, an elm and a yew stand by the old\n"
        "                  mill pond\n"
        "  2      ███▌     fir\n"
        "\n"
        "fish (note)\n"
        "  1      ███████  cod\n");
  CHECK_THAT(grouped_table(40), contains("  4      ████████████\n"
                                         "      an oak, an elm and a yew stand by\n"
                                         "      the old mill pond\n"));
}

TEST_CASE("a report has the first documents, in whatever order their batches are prepared") {
  FakeResult result{{"oak"}};
  result.documents.assign(1000, {{{0, 1.0}}});
  const std::string page = rendered(result, {"html"});
  CHECK(page == rendered(result, {"html"}, {.batch_rows = 350}));
  CHECK_THAT(page, contains(">Document 400<") && !contains(">Document 401<"));
}

}  // namespace tfidf::testing
