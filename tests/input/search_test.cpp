#include "input/bytes/search.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "helpers/catch.hpp"

namespace tfidf {
namespace {

TEST_CASE("the vector search agrees with a plain one, and ignores matches in the padding") {
  constexpr std::size_t size = 40;
  for (std::size_t match = 0; match < size + 16; ++match) {
    std::string bytes(size + 64, '\xac');
    bytes[match] = ',';
    bytes[match + 3] = '\n';
    const std::string_view text(bytes.data(), size);
    for (std::size_t at = 0; at <= size; ++at) {
      REQUIRE(find_any(text, at, ',', '\n') == std::min(text.find_first_of(",\n", at), size));
    }
  }
}

TEST_CASE("a block gives each of its matches once, in order") {
  std::vector<std::size_t> offsets;
  for (BlockMatches matches(",;a,bcdefghijk;,", ',', ';'); !matches.empty(); matches.pop_front()) {
    offsets.push_back(matches.front());
  }
  CHECK(offsets == std::vector<std::size_t>{0, 1, 3, 14, 15});
}

}  // namespace
}  // namespace tfidf
