#include "input/bytes/bzip2_blocks.hpp"

#include <bzlib.h>

#include <array>
#include <random>

#include "helpers/catch.hpp"
#include "input/bytes/decompress.hpp"
#include "support/error.hpp"

namespace tfidf::testing {
namespace {

/// Its blocks hold 100,000 bytes.
std::string as_bzip2(std::string text) {
  std::string packed(text.size() * 2 + 1024, '\0');
  unsigned size = packed.size();
  REQUIRE(BZ2_bzBuffToBuffCompress(packed.data(), &size, text.data(), text.size(), 1, 0, 0) == 0);
  return packed.substr(0, size);
}

std::string text_drawn_from(std::string_view alphabet, std::size_t size) {
  std::mt19937 random(size);
  std::string text;
  while (text.size() < size) {
    const char byte = alphabet[random() % alphabet.size()];
    if (!text.ends_with(byte)) text += byte;  // a run would add its length to the alphabet
  }
  return text;
}

struct Decoded {
  std::string text;
  std::string failure;
};

Decoded decode_all(const SourcePtr& source) {
  Decoded decoded;
  std::array<char, 50'000> piece{};
  try {
    for (std::optional<std::size_t> count; (count = source->read(piece, next_deadline())) != 0;) {
      decoded.text.append(piece.data(), count.value_or(0));
    }
  } catch (const Error& error) {
    decoded.failure = error.what();
  }
  return decoded;
}

Decoded decode_in_blocks(std::string_view packed, std::size_t blocks = 3) {
  return decode_all(bzip2_blocks_source(prefixed_source(packed, nullptr), "x", blocks));
}

void check_decodes(std::string_view packed, const std::string& text) {
  for (const std::size_t blocks : {2, 5}) {
    const Decoded decoded = decode_in_blocks(packed, blocks);
    CHECK(decoded.failure.empty());
    CHECK((decoded.text == text));
  }
}

}  // namespace

TEST_CASE("bzip2 blocks are handed on in order, across streams and padding") {
  const std::string first = text_drawn_from("abcdefg \n", 950'000);
  const std::string runs(4'000'000, 'r');  // one block, with more text than a thread holds
  check_decodes(as_bzip2("") + as_bzip2(first) + std::string(9, '\0') + as_bzip2("") +
                    as_bzip2(runs) + as_bzip2("end") + std::string(3, '\0'),
                first + runs + "end");
}

TEST_CASE("a bzip2 block may hold the bits of a mark") {
  // A block lists the byte values that it uses as a bitmap, so an alphabet can spell a mark.
  for (const std::uint64_t mark : {0x3141'5926'5359U, 0x1772'4538'5090U}) {
    std::string alphabet;
    for (int bit = 0; bit < 48; ++bit) {
      if ((mark >> (47 - bit) & 1) != 0) alphabet += static_cast<char>(64 + bit);
    }
    const std::string text = text_drawn_from(alphabet, 350'000);
    check_decodes(as_bzip2(text), text);
  }
}

TEST_CASE("cut or damaged bzip2 gives the text that one thread gives, and fails") {
  const std::string packed = as_bzip2(text_drawn_from("ab \n", 210'000)) + as_bzip2("last");
  const auto check_fails_alike = [](std::string_view bytes) {
    const Decoded serial =
        decode_all(decompressing_source(prefixed_source(bytes, nullptr), Compression::bzip2, "x"));
    const Decoded parallel = decode_in_blocks(bytes);
    CHECK(serial.failure.empty() == parallel.failure.empty());
    CHECK((serial.text == parallel.text));
    return parallel.failure;
  };
  for (std::size_t cut = 1; cut < 60; cut += 3) {
    INFO(cut);
    if (cut == as_bzip2("last").size()) continue;
    CHECK_THAT(check_fails_alike(packed.substr(0, packed.size() - cut)), contains("x: the bzip2"));
  }
  CHECK_THAT(check_fails_alike(packed.substr(0, packed.size() / 2)), contains("truncated"));
  CHECK_THAT(check_fails_alike(packed + "trailing text"), contains("damaged"));
  for (const std::size_t at : {std::size_t{11}, packed.size() / 2, packed.size() - 3}) {
    std::string flipped = packed;
    flipped[at] ^= 4;
    CHECK_THAT(check_fails_alike(flipped), contains("damaged"));
  }
}

}  // namespace tfidf::testing
