// Tells from a file's first bytes whether it is compressed, an archive, or not text at all.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "support/storage/codecs.hpp"

namespace tfidf {

enum class Container { none, tar, zip };

/// A binary format that we do not read.
struct ForeignFormat {
  std::string_view name;    ///< completes "this is"
  std::string_view remedy;  ///< how to make it readable

  std::string refusal() const;
};

/// What a file holds, as its magic number shows. At most one field is set, and none for text.
struct ContentType {
  Compression compression = Compression::none;
  Container container = Container::none;
  std::optional<ForeignFormat> foreign;
  bool is_misnamed = false;  ///< the name promises a binary format, and the bytes show none
  bool is_parquet = false;
};

/// Returns nothing if the bytes that are still to come could change the answer. A whole line of
/// text is always enough, so that a live pipe is not held up. `name` settles the few cases that
/// the bytes leave open. `is_decompressed` says that `start` has come out of a decoder.
std::optional<ContentType> sniff_file(std::string_view start, bool at_end, std::string_view name,
                                      bool is_decompressed = false);

/// The foreign format that a ZIP archive must be if it has a member with this path.
std::optional<ForeignFormat> format_with_member(std::string_view path);

inline constexpr std::size_t tar_block = 512;

bool is_tar_header(std::string_view block);

/// The kind of archive that a name promises, under any compression.
Container container_by_name(std::string_view name);

/// Whether a name promises xz or bzip2, whose blocks can be decoded in parallel.
bool may_have_blocks(std::string_view name);

std::string_view without_compression_suffix(std::string_view name);

/// Ignores ASCII letter case.
bool has_extension(std::string_view name, std::string_view extension);

}  // namespace tfidf
