// Lines, and the decompression and decoding that come before every format.
#include "fuzz/fuzz_reading.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using tfidf::Format;
  static const std::vector<tfidf::InputOptions> choices{
      {},
      {.strict = true},
      {.record_start = "^[A-Z]"},
      {.encoding = "shift_jis"},
      {.encoding = "utf-16"},
      {.format = Format::files},
  };
  tfidf::testing::fuzz_reading(data, size, choices);
  return 0;
}
