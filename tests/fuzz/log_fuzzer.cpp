// Logs. The tests of --where make the reader work out each kind of field.
#include "fuzz/fuzz_reading.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using tfidf::Format;
  static const std::vector<tfidf::InputOptions> choices{
      {.format = Format::log},
      {.format = Format::log, .id = "time"},
      {.format = Format::log, .id = "level", .where = {"trace!~^x"}},
      {.format = Format::log, .id = "path", .where = {"level>=info", "agent!=x"}},
      {.format = Format::log, .fields = {"record.message"}, .id = "time", .record_start = "^[0-9]"},
  };
  tfidf::testing::fuzz_reading(data, size, choices);
  return 0;
}
