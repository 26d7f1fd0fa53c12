// The record that ends a ZIP archive. Only a comment of up to 64 KiB follows it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "support/size.hpp"
#include "support/storage/file.hpp"

namespace tfidf {

/// The last bytes of an archive, in which its end record must lie.
inline constexpr std::size_t zip_tail_bytes = 65 * kibibyte;

struct ZipEnd {
  static constexpr std::uint16_t too_many_to_count = 0xffff;

  std::uint16_t members = 0;
  std::uint64_t comment_offset = 0;
  bool is_joined = false;  ///< whether another archive, or a part of one, comes before or after
};

/// `tail` is the end of `size` bytes that open with ZIP's magic number. Returns nothing if the
/// record is missing.
std::optional<ZipEnd> find_zip_end(std::string_view tail, std::uint64_t size);

/// Finds the end record of a regular file. The file may be self-extracting, with a program before
/// the archive.
std::optional<ZipEnd> find_zip_end(const File& file);

}  // namespace tfidf
