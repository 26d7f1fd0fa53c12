// Tweets in each shape, and their times.
#include "fuzz/fuzz_reading.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using tfidf::Format;
  static const std::vector<tfidf::InputOptions> choices{
      {.format = Format::twitter},
      {.format = Format::twitter, .skip_retweets = true},
      {.format = Format::twitter, .group_by = "created_at"},
      {.format = Format::twitter, .fields = {"a[].b", "text"}, .id = "id"},
  };
  tfidf::testing::fuzz_reading(data, size, choices);
  return 0;
}
