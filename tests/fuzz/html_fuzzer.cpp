// --strip-html and --unescape, which must turn UTF-8 into UTF-8 and read no more than the padding.
#include <cstdlib>
#include <string>
#include <vector>

#include "input/cleaning/cleaning.hpp"
#include "support/text.hpp"

namespace {

/// Cleans a copy on the heap, where ASan sees a read beyond the padding.
std::string cleaned(decltype(tfidf::strip_html)* clean, std::string_view text, char filler) {
  static tfidf::Buffer<char> into;
  std::vector<char> padded(text.size() + tfidf::padding, filler);
  text.copy(padded.data(), text.size());
  return std::string(clean({padded.data(), text.size()}, into));
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  if (!tfidf::is_utf8(text)) return 0;

  for (const auto clean : {tfidf::strip_html, tfidf::unescape_white_space}) {
    const std::string result = cleaned(clean, text, ' ');
    if (!tfidf::is_utf8(result)) std::abort();
    // Each of these would complete a tag, an entity or an escape if it were read as text.
    for (const char filler : {'>', ';', 'n'}) {
      if (cleaned(clean, text, filler) != result) std::abort();
    }
  }
  return 0;
}
