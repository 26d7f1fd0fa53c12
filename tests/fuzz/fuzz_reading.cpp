#include "fuzz/fuzz_reading.hpp"

#include <cstdio>
#include <cstdlib>

#include "input/reading.hpp"

namespace tfidf::testing {

void fuzz_reading(const std::uint8_t* data, std::size_t size,
                  std::span<const InputOptions> choices) {
  if (size < 2) return;
  const InputOptions& options = choices[data[0] % choices.size()];
  const std::size_t batch_bytes = 1 + data[1] % 32;
  const std::size_t record_bytes = data[1] >= 192 ? 48 : 1 << 16;
  const std::string_view bytes(reinterpret_cast<const char*>(data) + 2, size - 2);

  const Reading whole = read_bytes(bytes, options, {record_bytes, record_bytes});
  const Reading cut = read_bytes(bytes, options, {batch_bytes, record_bytes});
  if (whole == cut && whole.all_utf8) return;
  for (const Reading& reading : {whole, cut}) {
    for (const std::string& document : reading.documents) fmt::print(stderr, "{:?}\n", document);
    fmt::print(stderr, "{}{}\n\n", reading.warnings, reading.failure);
  }
  std::abort();
}

}  // namespace tfidf::testing
