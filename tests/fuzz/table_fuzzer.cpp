// CSV and TSV, with the search for the header.
#include "fuzz/fuzz_reading.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using tfidf::Format;
  static const std::vector<tfidf::InputOptions> choices{
      {.format = Format::csv},
      {.format = Format::tsv},
      {.fields = {"a", "b"}, .id = "c"},
      {.fields = {"2"}, .no_header = true, .group_by = "1"},
      {.format = Format::csv, .no_header = true},
      {.fields = {"a"}, .delimiter = '|', .strict = true},
  };
  tfidf::testing::fuzz_reading(data, size, choices);
  return 0;
}
