#include <fcntl.h>
#include <termios.h>
#include <unistd.h>
#include <zlib.h>

#include <bit>
#include <numeric>
#include <random>

#include "helpers/catch.hpp"
#include "output/fake_rows.hpp"
#include "output/terminal/text_fitter.hpp"
#include "support/error.hpp"
#include "weights/column_sorter.hpp"

namespace tfidf::testing {
namespace {

const FakeResult fruit{{"fig", "pear", "unused", "リンゴとゴリラ"},
                       {{{{1, 0.5}, {0, 2}}}, {}, {{{3, 1.0 / 3}, {0, 0}}, "b", "-1"}}};

FakeResult one_cell(const std::string& id, const std::string& term) {
  return {{term}, {{{{0, 1}}, id}}};
}

FakeResult random_result(unsigned seed) {
  std::mt19937 random(seed);
  const auto text = [&] {
    const std::vector<std::string> parts = {"a",  "bc", "def", "猫", "\t",
                                            "\"", ",",  "\\",  "=",  "\1"};
    std::string made;
    for (auto left = random() % 40 == 0 ? 1500 : random() % 12; left > 0; --left) {
      made += parts[random() % (random() % 4 == 0 ? parts.size() : 4)];
    }
    return made;
  };
  FakeResult result;
  std::generate_n(std::back_inserter(result.terms), 500, text);
  std::vector<std::uint32_t> order(result.terms.size());
  std::iota(order.begin(), order.end(), 0);
  for (int row = 0; row < 40; ++row) {
    FakeDocument& document = result.documents.emplace_back();
    std::shuffle(order.begin(), order.end(), random);
    for (std::size_t i = row % 16 == 5 ? 450 : random() % 20; i > 0; --i) {
      document.cells.push_back({order[i], static_cast<double>(random()) / 3e9});
    }
    if (random() % 2 == 0) document.id = text();
    if (random() % 2 == 0) document.label = std::to_string(random() % 5);
  }
  return result;
}

template <class Value>
Value value_at(std::string_view bytes, std::size_t offset) {
  Value value{};
  bytes.copy(reinterpret_cast<char*>(&value), sizeof value, offset);
  return value;
}

/// The values of an array in an `npz`, after checking its type and its checksum.
template <class Value>
std::vector<Value> npz_array(std::string_view zip, const std::string& name, const char* type) {
  const std::string file = name + ".npy";
  const std::size_t entry = zip.rfind(file);
  const std::size_t extra = entry + file.size();
  const std::size_t start = value_at<std::uint64_t>(zip, extra + 20) + 50 + file.size();
  const std::string_view npy = zip.substr(start, value_at<std::uint64_t>(zip, extra + 4));
  CHECK(crc32(0, reinterpret_cast<const Bytef*>(npy.data()), npy.size()) ==
        value_at<std::uint32_t>(zip, entry - 30));
  CHECK_THAT(std::string(npy.substr(10, 118)), contains(type));
  std::vector<Value> values;
  for (std::size_t at = 128; at < npy.size(); at += sizeof(Value)) {
    values.push_back(value_at<Value>(npy, at));
  }
  return values;
}

/// What `write` sends to a pseudo-terminal.
template <class Write>
std::string shown_on_terminal(Write write) {
  const File screen(posix_openpt(O_RDWR | O_NOCTTY), "terminal");
  REQUIRE(unlockpt(screen.descriptor()) == 0);
  termios mode{};
  cfmakeraw(&mode);
  tcsetattr(screen.descriptor(), TCSANOW, &mode);
  OutputFile file(ptsname(screen.descriptor()), "-o");
  write(file);
  file.write("$");
  std::string shown;
  for (char byte = 0; screen.read_some({&byte, 1}) == 1 && byte != '$';) shown += byte;
  return shown;
}

void list_rare(const OutputStyle& style, OutputFile& file) {
  using Kind = ListingColumn::Kind;
  using Values = std::array<ListingValue, 4>;
  const auto documents = [](const auto& visit) {
    visit(Values{"a.log:7", 2.0, std::uint64_t{1}, "disk \"sda\"\tfull"});
    visit(Values{"12", 0.5, std::uint64_t{30}, "接続が切れました。再試行します"});
  };
  write_listing({{{"doc", Kind::document},
                  {"score", Kind::score},
                  {"repeats", Kind::integer},
                  {"text", Kind::text}},
                 documents},
                style, file);
}

std::string rare_as(const OutputStyle& style) {
  return captured([&](OutputFile& file) { list_rare(style, file); });
}

}  // namespace

TEST_CASE("each text format has its exact shape") {
  CHECK(rendered(fruit, {"tsv"}) ==
        "1\tpear\t0.5\n1\tfig\t2\nb\tリンゴとゴリラ\t0.333333\nb\tfig\t0\n");
  CHECK(rendered(fruit, {"csv", 2}) ==
        "doc,term,weight\n1,pear,0.5\n1,fig,2\nb,リンゴとゴリラ,0.33\nb,fig,0\n");
  CHECK(rendered(fruit, {"jsonl", full_precision, true}) ==
        R"({"doc":1,"weights":{"pear":0.5,"fig":2}}
{"doc":2,"weights":{}}
{"doc":"b","weights":{"リンゴとゴリラ":0.33333334,"fig":0}}
)");
  CHECK(rendered(fruit, {"dense", full_precision}) ==
        "doc\tfig\tpear\tunused\tリンゴとゴリラ\n"
        "1\t2\t0.5\t0\t0\n2\t0\t0\t0\t0\nb\t0\t0\t0\t0.3333333333333333\n");
  CHECK(rendered(fruit, {"mtx"}) ==
        "%%MatrixMarket matrix coordinate real general\n"
        "3 4 4\n1 1 2\n1 2 0.5\n3 1 0\n3 4 0.333333\n");
  CHECK(rendered(fruit, {"svmlight"}) == "0 1:2 2:0.5\n0\n-1 1:0 4:0.333333\n");
}

TEST_CASE("npz holds a CSR matrix") {
  const std::string zip = rendered(fruit, {"npz"});
  CHECK(npz_array<double>(zip, "data", "<f8") == std::vector{2.0, 0.5, 0.0, 1.0 / 3});
  CHECK(npz_array<std::int32_t>(zip, "indices", "<i4") == std::vector{0, 1, 0, 3});
  CHECK(npz_array<std::int32_t>(zip, "indptr", "<i4") == std::vector{0, 2, 2, 4});
  CHECK(npz_array<std::int64_t>(zip, "shape", "(2,)") == std::vector<std::int64_t>{3, 4});
  CHECK(npz_array<char>(zip, "format", "|S3") == std::vector{'c', 's', 'r'});
  CHECK(npz_array<float>(rendered(fruit, {"npz", 6, true}), "data", "<f4") ==
        std::vector{2.0F, 0.5F, 0.0F, 1.0F / 3});
  CHECK(npz_array<std::int32_t>(rendered({}, {"npz"}), "indptr", "(1,)") == std::vector{0});
}

TEST_CASE("cells are escaped") {
  CHECK(rendered(one_cell("a\tb", "\\\r\n\""), {"tsv"}) == "a\\tb\t\\\\\\r\\n\"\t1\n");
  CHECK(rendered(one_cell("\"\\", "\1\n\x7f"), {"jsonl"}) ==
        "{\"doc\":\"\\\"\\\\\",\"weights\":{\"\\u0001\\n\\u007f\":1}}\n");
  const auto csv = [](const char* id, const char* term) {
    return rendered(one_cell(id, term), {"csv"}).substr(16);
  };
  CHECK(csv("-5", "@you") == "'-5,'@you,1\n");
  CHECK(csv("a\"b", "=1,2") == "\"a\"\"b\",\"'=1,2\",1\n");
  CHECK(csv("\rx", "+a-long-formula-of-a-term") == "\"'\rx\",'+a-long-formula-of-a-term,1\n");
  for (std::size_t before = 0; before < 50; ++before) {
    const std::string start(before, 'x');
    CHECK(rendered(one_cell("", start + "\t"), {}) == "\t" + start + "\\t\t1\n");
  }
}

TEST_CASE("side files have a line for each column and row") {
  const TempDir directory;
  OutputFile rows(directory.path("rows"), "-o");
  OutputFile vocabulary(directory.path("vocabulary"), "--vocabulary-out");
  OutputFile ids(directory.path("ids"), "--ids-out");
  OutputFile labels(directory.path("labels"), "--labels-out");
  const FakeResult result{{"a\tb"}, {{{{0, 1}}, "x\ny", "spam"}, {}}};
  run_writer(result, {"svmlight"}, {&rows, &vocabulary, &ids, &labels});
  for (OutputFile* file : {&rows, &vocabulary, &ids, &labels}) file->commit();
  CHECK(directory.read("rows") == "0 1:1\n0\n");
  CHECK(directory.read("vocabulary") == "a\\tb\t2\t3\t0.25\n");
  CHECK(directory.read("ids") == "x\\ny\n2\n");
  CHECK(directory.read("labels") == "spam\n\n");
}

TEST_CASE("the first svmlight label that is not a number fails the run") {
  const std::string label = GENERATE("spam", "1 2:3", "nan", "1e999", "+-1");
  const FakeResult result{{}, {{{}, {}, " +1.5"}, {{}, {}, label}, {{}, {}, "ham"}}};
  const std::string message =
      message_of<Error>([&] { rendered(result, {"svmlight"}, {.batch_rows = 2}); });
  CHECK_THAT(message, contains("document 2:") && contains("--labels-out"));
}

TEST_CASE("bytes do not depend on batches, memory or what is known beforehand") {
  const auto format =
      output_formats()[GENERATE(range<std::size_t>(0, output_formats().size()))].name;
  if (output_format(format).make_formatter == nullptr) return;  // records are only copied
  const FakeResult result = random_result(GENERATE(1, 2));
  const auto rows_and_ids = [&](const FakeRun& run) {
    std::string ids;
    const std::string rows = captured([&](OutputFile& rows_file) {
      ids = captured([&](OutputFile& ids_file) {
        run_writer(result, {format}, {.rows = &rows_file, .ids = &ids_file}, run);
      });
    });
    return rows + ids;
  };
  const std::string expected = rows_and_ids({});
  const bool one_pass = format != "table";  // which sizes its first column by the ids
  for (const FakeRun& run : {FakeRun{1, 0, 0}, FakeRun{7, 100, 1000, one_pass},
                             FakeRun{3, 5000, 0, one_pass}, FakeRun{40, 30000, 1 << 20}}) {
    CAPTURE(std::string(format), run.lane_bytes);
    CHECK((rows_and_ids(run) == expected));
  }
}

TEST_CASE("rows of any length are sorted by column") {
  std::mt19937 random(1);
  // With the steps in the middle, a column and its index outgrow 32 bits at some length.
  const std::uint64_t step =
      GENERATE(std::uint64_t{1}, 3, 40'507, 1 << 16, 1 << 24, 1 << 30, 1'000'000'000'039);
  ColumnSorter sorter(GENERATE(from_range(sorting_networks())));
  std::vector<BatchTerm> terms;
  std::vector<Cell> cells;
  for (std::uint32_t count = 0; count < 40'000; ++count) {
    if (count < 800 || std::has_single_bit(count) || std::has_single_bit(count - 1)) {
      std::shuffle(cells.begin(), cells.end(), random);
      std::uint64_t in_place = 0;
      for (const auto& [column, weight] : sorter.sort(cells, terms)) {
        in_place += column == in_place * step && weight == static_cast<double>(in_place);
      }
      REQUIRE(in_place == count);
    }
    terms.push_back({Key::from("t"), 1, count * step});
    cells.push_back({count, static_cast<double>(count)});
  }
}

TEST_CASE("text is measured as a terminal shows it") {
  TextFitter fitter;
  CHECK(fitter.fit("猫ｶﾞe\u0301", 9).width == 5);
  for (const char* emoji : {"👍🏽", "👩‍👩‍👧", "🇯🇵", "❤️", "1️⃣"})
    CHECK(fitter.fit(emoji, 9).width == 2);
  CHECK(fitter.fit("abcd", 4).text == "abcd");
  CHECK(fitter.fit("abcde", 4).text == "abc…");
  CHECK(fitter.fit("猫猫猫", 4).text == "猫…");
  CHECK(fitter.fit("👩‍👩‍👧👩‍👩‍👧", 3).text == "👩‍👩‍👧…");
}

TEST_CASE("a table is aligned and fits its width") {
  CHECK(rendered(fruit, {.format = "table", .precision = 3, .width = 32}) ==
        "doc  term           weight\n"
        "1    pear           0.5       ▌\n"
        "     fig            2         ██\n"
        "b    リンゴとゴリ   0.333     ██\n"
        "     ラ\n"
        "     fig            0\n");
  CHECK_THAT(rendered(fruit, {.format = "table", .colour = true}), contains("\x1b[36m█"));
  CHECK(rendered({}, {"table"}).empty());
}

TEST_CASE("listings come in four formats") {
  CHECK(rare_as({"tsv"}) ==
        "a.log:7\t2\t1\tdisk \"sda\"\\tfull\n12\t0.5\t30\t接続が切れました。再試行します\n");
  CHECK_THAT(rare_as({"csv"}),
             contains("doc,score,repeats,text\na.log:7,2,1,\"disk \"\"sda\"\"\tfull\"\n"));
  CHECK_THAT(rare_as({"jsonl"}),
             contains(R"({"doc":"a.log:7","score":2,"repeats":1,"text":"disk \"sda\"\tfull"})"));
  CHECK(rare_as({.format = "table", .width = 50}) ==
        "doc      score                repeats\n"
        "a.log:7  2      ████████████        1\n"
        "    disk \"sda\"\\tfull\n"
        "12       0.5    ███                30\n"
        "    接続が切れました。再試行します\n");
  const auto columns = [](const auto& visit) { visit({"猫", 2, 10, 0.25}); };
  const auto vocabulary = [&](std::string_view format) {
    return captured(
        [&](OutputFile& file) { write_listing(vocabulary_listing(columns), {format}, file); });
  };
  CHECK(vocabulary("jsonl") == "{\"term\":\"猫\",\"df\":2,\"total\":10,\"idf\":0.25}\n");
  CHECK(vocabulary("table") == "term  df  total  idf\n猫     2     10  0.25  ████████████\n");
}

TEST_CASE("no control character reaches a terminal") {
  const auto format = GENERATE(as<std::string_view>(), "tsv", "csv", "jsonl", "dense", "table");
  const std::string shown = shown_on_terminal([&](OutputFile& file) {
    run_writer(one_cell("\x1b[2J\r", "a\a\u009b\x7f"), {format}, {&file});
  });
  CHECK(shown.find_first_of("\x1b\r\a\x9b\x7f") == std::string::npos);
  CHECK_THAT(shown, contains("\\u009b"));
}

TEST_CASE("a listing has any number of columns, and a value may be missing") {
  using Kind = ListingColumn::Kind;
  const Listing listing{{{"say \"a\"", Kind::text}, {"n", Kind::integer}}, [](const auto& visit) {
                          visit(std::array<ListingValue, 2>{std::monostate(), std::uint64_t{3}});
                        }};
  const auto as = [&](std::string_view format) {
    return captured([&](OutputFile& file) { write_listing(listing, {format}, file); });
  };
  CHECK(as("tsv") == "\t3\n");
  CHECK(as("csv") == "\"say \"\"a\"\"\",n\n,3\n");
  CHECK(as("jsonl") == "{\"say \\\"a\\\"\":null,\"n\":3}\n");
  CHECK(as("table") == "say \"a\"  n\n         3\n");
}

TEST_CASE("a listing in parts is written as if it were whole") {
  // The long text overflows its part's buffer, after a row that fits.
  const std::string long_text(Listing::part_memory, 'x');
  using Texts = std::vector<std::string_view>;
  const std::vector<std::vector<Texts>> visits{
      {{"a", "b"}, {}, {"c", long_text, "d"}, {"e"}}, {}, {{"f", long_text}, {"g"}, {"h"}}};
  const Walk<Parts<ListingRow>> texts = [&](const auto& visit) {
    for (const auto& parts : visits) {
      visit({parts.size(), [&](std::size_t part, const Visitor<ListingRow>& visit_row) {
               for (const ListingValue text : parts[part]) visit_row({&text, 1});
             }});
    }
  };
  Listing listing{{{"text", ListingColumn::Kind::text}}};
  listing.set_parts(texts);
  const auto written = [](const Listing& what, std::string_view format) {
    OutputStyle style{format};
    style.csv_bom = true;
    return captured([&](OutputFile& file) { write_listing(what, style, file); });
  };
  CHECK((written(listing, "tsv") ==
         "a\nb\nc\n" + long_text + "\nd\ne\nf\n" + long_text + "\ng\nh\n"));
  for (const std::string_view format : {"tsv", "csv", "jsonl"}) {
    CHECK((written(listing, format) == written({listing.columns, listing.rows}, format)));
  }
}

TEST_CASE("a listing in parts keeps the rows before a failure, and reports the earliest") {
  const Walk<Parts<ListingRow>> numbers = [](const auto& visit) {
    visit({4, [](std::size_t part, const Visitor<ListingRow>& visit_row) {
             visit_row(std::array<ListingValue, 1>{part});
             if (part >= 2) fail("part {} failed", part);
           }});
  };
  Listing listing{{{"number", ListingColumn::Kind::integer}}};
  listing.set_parts(numbers);
  CHECK(captured([&](OutputFile& file) {
          CHECK_THROWS_WITH(write_listing(listing, {"tsv"}, file), "part 2 failed");
        }) == "0\n1\n2\n");
}

}  // namespace tfidf::testing
