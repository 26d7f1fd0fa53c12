// Public data that is not part of the repository, in the folder that TFIDF_TEST_DATA names. Catch2
// v2 cannot skip, so these tests are hidden, and CTest runs or skips them as input.real_data.
#include <simdjson.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "input/checks.hpp"

namespace tfidf::testing {
namespace {

std::filesystem::path data_folder() {
  const char* folder = std::getenv("TFIDF_TEST_DATA");
  if (folder == nullptr) throw std::runtime_error("TFIDF_TEST_DATA is not set");
  return folder;
}

/// The files of a folder of the data that have the extension.
std::vector<std::filesystem::path> data_files(const char* folder, std::string_view extension) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(data_folder() / folder)) {
    if (entry.path().extension() == extension) files.push_back(entry.path());
  }
  REQUIRE_FALSE(files.empty());
  return files;
}

}  // namespace

TEST_CASE("real samples give all their documents", "[.][real_data]") {
  struct Sample {
    std::string name;
    InputOptions options;
    std::size_t documents;
    std::string warning;
  };
  const InputOptions twitter{.format = Format::twitter};
  const std::vector<Sample> samples{
      {"twitter-v1.jsonl", twitter, 500},
      {"twitter-v1-search-ja.json", twitter, 100},
      {"twitter-v2-flat.jsonl", twitter, 100},
      {"twitter-v2-page.jsonl", twitter, 100},
      {"twitter-v2-stream-one-broken.jsonl", twitter, 8, "1 record broken"},
      {"tweets-ja.csv", {}, 4406},
      {"kafka-stack-traces.log", {.record_start = "^\\["}, 803},
      {"aozora-shift-jis.txt", {.encoding = "shift_jis"}, 63},
      {"multilingual.txt", {}, 360},
  };
  for (const auto& [name, options, documents, warning] : samples) {
    INFO(name);
    const Strings paths{data_folder() / "samples" / name};
    const Reading reading = read_all(paths, options);
    CHECK(reading.documents.size() == documents);
    CHECK_THAT(reading.warnings, contains(warning));
    CHECK(reading.warnings.empty() == warning.empty());
    CHECK(read_all(paths, options, {999, usual_limits.record_bytes}) == reading);
  }
}

TEST_CASE("every value that JSON parsers must accept is accepted", "[.][real_data]") {
  for (const auto& path : data_files("formats/json-must-accept", ".json")) {
    std::ifstream file(path, std::ios::binary);
    const std::string value(std::istreambuf_iterator<char>(file), {});
    check_reads("{\"x\":" + value + ",\"text\":\"a\"}\n", {.format = Format::json}, {"1=a"});
    check_reads("[{\"x\":" + value + ",\"n\":NaN,\"text\":\"a\"}]", {.format = Format::json},
                {"1=a"});
  }
}

TEST_CASE("csv-spectrum reads as its JSON says", "[.][real_data]") {
  for (const auto& path : data_files("formats/csv-spectrum", ".csv")) {
    INFO(path);
    simdjson::dom::parser parser;
    const simdjson::dom::array rows =
        parser.load(std::filesystem::path(path).replace_extension(".json").string());
    for (const auto column : simdjson::dom::object(rows.at(0))) {
      Strings expected;
      for (const auto row : rows) {
        const std::string_view cell = row[column.key];
        expected.push_back(
            fmt::format("{}={}", expected.size() + 1, cell.empty() ? "(blank)" : cell));
      }
      CHECK(read_all(Strings{path}, {.fields = {std::string(column.key)}}).documents == expected);
    }
  }
}

}  // namespace tfidf::testing
