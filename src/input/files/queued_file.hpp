// One file on its way from a name to a stream of text: opened, recognised and decompressed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>

#include "input/bytes/decompress.hpp"
#include "input/bytes/input_buffer.hpp"
#include "input/files/content_type.hpp"

namespace tfidf {

struct QueuedFile {
  enum class Found { by_name, in_directory, in_archive };

  std::uint32_t index = 0;  ///< of the given path that is or holds this file
  std::string path;         ///< ARCHIVE/MEMBER for a member
  Found found = Found::by_name;
  OpenFile input;                     ///< has no name until the file is opened
  std::optional<std::uint64_t> size;  ///< before decompression
  bool is_zip_member = false;         ///< if so, libarchive decompresses it as it is read
  std::exception_ptr error;           ///< thrown when the reader reaches this file

  /// What `input` now gives. `decompress` resets it, so that the decompressed bytes are examined in
  /// turn.
  std::optional<ContentType> content;
  unsigned compressions = 0;  ///< how many have been undone

  std::optional<DecodingShare> share;  ///< set by `FileQueue::start`; it may be 0 bytes
  bool started = false;                ///< whether decompression has begun

  /// Opens the file if need be, and reads until `content` is known. Returns false if the
  /// deadline comes first, as the functions below do.
  bool sniff(ByteCounter& counter, Deadline deadline);

  /// Reads the rest of the file into memory.
  bool load(Deadline deadline);

  /// Undoes the compression that `content` names, if any, on the threads of `with`.
  void decompress(const DecodingShare& with);

 private:
  bool read_more(Deadline deadline);
};

}  // namespace tfidf
