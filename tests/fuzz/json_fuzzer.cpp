// JSON in each layout, with its scanner, repair and paths.
#include "fuzz/fuzz_reading.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using tfidf::Format;
  static const std::vector<tfidf::InputOptions> choices{
      {.format = Format::json},
      {.format = Format::json, .strict = true},
      {.format = Format::json, .fields = {"a", "b.c"}, .id = "i"},
      {.format = Format::json, .fields = {"a[].b"}},
      {.format = Format::json, .fields = {"a[].b[]"}, .group_by = "i"},
  };
  tfidf::testing::fuzz_reading(data, size, choices);
  return 0;
}
