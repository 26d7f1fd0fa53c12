#include "text/filters/hashing.hpp"

#include <random>
#include <string>

#include "helpers/catch.hpp"

namespace tfidf::testing {

TEST_CASE("terms hash as MurmurHash3 does") {
  CHECK(term_hash("") == 0);
  CHECK(term_hash("foo") == -156'908'512);
  CHECK(term_hash("hello") == 613'153'351);
}

TEST_CASE("the bytes that pad a term do not change its hash") {
  std::mt19937 random(5);
  std::string bytes(64, 0);
  for (int trial = 0; trial < 2000; ++trial) {
    for (char& byte : bytes) byte = static_cast<char>(random());
    const std::string_view term(bytes.data(), trial % 40 + 1);
    REQUIRE(padded_term_hash(term) == term_hash(term));
  }
}

}  // namespace tfidf::testing
