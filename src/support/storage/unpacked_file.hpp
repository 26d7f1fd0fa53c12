#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "support/storage/codecs.hpp"
#include "support/storage/file.hpp"

namespace tfidf {

/// Reads a list or a model from start to end, and undoes the gzip or zstd that tfidf may have
/// written it with. The first bytes decide that, and not the name.
class UnpackedFile {
 public:
  /// `file` must outlive this object.
  explicit UnpackedFile(const File& file);

  bool is_compressed() const { return codec_ != nullptr; }

  /// Fills `block`, however little a pipe gives at a time. The result is shorter only at the end.
  /// Throws `Error` if compressed data is damaged or cut short.
  std::string_view read(std::span<char> block);

 private:
  /// Refills `unread_`. Returns false at the end of the file.
  bool read_more();

  const File& file_;
  std::string buffer_;
  std::string_view unread_;  ///< part of `buffer_`
  bool has_ended_ = false;
  std::unique_ptr<Codec> codec_;  ///< null if the file is not compressed
  bool in_member_ = false;
};

}  // namespace tfidf
