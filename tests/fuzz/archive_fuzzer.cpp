// Any bytes as a tar or ZIP archive give documents in UTF-8 or are refused, both as a stream and as
// a file, which is read by seeking.
#include <cstdlib>
#include <numeric>

#include "helpers/temp_dir.hpp"
#include "input/reading.hpp"

namespace tfidf::testing {
namespace {

/// A wrong checksum would stop nearly every changed tar header at the door.
std::string with_right_tar_checksums(std::string bytes) {
  constexpr std::size_t block = 512, checksum = 148, magic = 257;
  for (std::size_t at = 0; at + block <= bytes.size(); at += block) {
    if (bytes.compare(at + magic, 5, "ustar") != 0) continue;
    bytes.replace(at + checksum, 8, 8, ' ');
    const auto* header = reinterpret_cast<const unsigned char*>(&bytes[at]);
    const unsigned sum = std::accumulate(header, header + block, 0U);
    bytes.replace(at + checksum, 7, fmt::format("{:06o}", sum) + '\0');
  }
  return bytes;
}

void read_archive(const std::string& bytes) {
  static const TempDir folder;
  const Strings paths{folder.write(bytes.starts_with("PK") ? "input.zip" : "input.tar", bytes)};
  if (!read_bytes(bytes).all_utf8 || !read_all(paths).all_utf8 ||
      !read_all(paths, {.format = Format::files}).all_utf8) {
    std::abort();
  }
}

}  // namespace
}  // namespace tfidf::testing

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tfidf::testing;
  read_archive(with_right_tar_checksums({reinterpret_cast<const char*>(data), size}));
  return 0;
}
