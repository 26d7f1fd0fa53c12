#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tfidf {

class OutputFile;

/// Frames the members of an uncompressed ZIP64 archive, without ever seeking. Unlike a library's
/// writer it takes checksums from the caller, who can compute them in parallel.
class ZipWriter {
 public:
  explicit ZipWriter(OutputFile& file) : file_(file) {}

  void open_member(std::string_view name);
  void write(std::string_view bytes);

  /// Adds to the member some bytes that the caller has just written to the file itself.
  void account_for(std::uint64_t size, std::uint32_t crc);

  void close_member();
  void finish();

 private:
  void write_framing(std::string_view bytes);

  OutputFile& file_;
  std::uint64_t offset_ = 0;
  std::uint64_t members_ = 0;
  std::string directory_;

  // The open member.
  std::string name_;
  std::uint64_t start_ = 0;
  std::uint64_t size_ = 0;
  std::uint32_t crc_ = 0;
};

}  // namespace tfidf
