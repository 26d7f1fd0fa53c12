#include "output/io/compressor.hpp"

#include <zlib.h>

#include <cstddef>
#include <random>
#include <string>
#include <string_view>
#include <utility>

#include "helpers/catch.hpp"
#include "support/size.hpp"

namespace tfidf::testing {
namespace {

/// Compresses one stream after another in the same memory.
class Packer {
 public:
  explicit Packer(OutputCodec codec)
      : compressor_(codec, 1, [this](std::string_view bytes) { packed_ += bytes; }) {}

  std::string pack(std::string_view bytes) {
    compressor_.write(bytes);
    compressor_.flush();
    return std::exchange(packed_, {});
  }

 private:
  std::string packed_;
  Compressor compressor_;
};

std::string random_bytes(std::mt19937& random, std::size_t size, unsigned alphabet) {
  std::string bytes(size, '\0');
  for (char& byte : bytes) byte = static_cast<char>(random() % alphabet);
  return bytes;
}

bool is_gzip_member_of(std::string member, std::string_view contents) {
  constexpr int gzip_window_bits = 16 + MAX_WBITS;
  std::string unpacked(contents.size() + 1, '\0');
  z_stream stream{};
  inflateInit2(&stream, gzip_window_bits);
  stream.next_in = reinterpret_cast<Bytef*>(member.data());
  stream.avail_in = static_cast<uInt>(member.size());
  stream.next_out = reinterpret_cast<Bytef*>(unpacked.data());
  stream.avail_out = static_cast<uInt>(unpacked.size());
  const bool is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_in == 0;
  unpacked.resize(stream.total_out);
  inflateEnd(&stream);
  return is_whole && unpacked == contents;
}

}  // namespace

TEST_CASE("compressed bytes do not depend on where the compressor is in memory") {
  for (const OutputCodec codec : {OutputCodec::gzip, OutputCodec::zstd}) {
    std::mt19937 random(1);
    Packer one(codec);
    Packer other(codec);
    int differing = 0;
    for (int round = 0; round < 5000; ++round) {
      // Short streams that repeat their first bytes show a stray entry in a hash table soonest.
      const std::string half = random_bytes(random, 200, 16);
      differing += one.pack(half + half) != other.pack(half + half) ? 1 : 0;
    }
    CHECK(differing == 0);
  }
}

TEST_CASE("a gzip block of any size comes back whole, even if it does not compress") {
  std::mt19937 random(2);
  Packer packer(OutputCodec::gzip);
  for (const unsigned alphabet : {1U, 16U, 250U, 256U}) {
    const std::string block = random_bytes(random, 256 * kibibyte, alphabet);
    CHECK(is_gzip_member_of(packer.pack(block), block));
    for (std::size_t size = 0; size < block.size(); size += 1 + size / 32) {
      CAPTURE(alphabet, size);
      const std::string_view start = std::string_view(block).substr(0, size);
      REQUIRE(is_gzip_member_of(packer.pack(start), start));
    }
  }
}

}  // namespace tfidf::testing
