// One pass over a tar or ZIP archive with libarchive.
//
// We decompress the archive before libarchive sees it, because its own filters skip gzip's checksum
// and refuse zstd's long windows. libarchive also accepts some truncated archives as whole, so this
// class checks the end itself.
#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "input/bytes/source.hpp"
#include "input/files/content_type.hpp"
#include "input/files/zip_end.hpp"
#include "support/storage/buffer.hpp"

struct archive;

namespace tfidf {

struct MemberHeader {
  std::string path;
  std::optional<std::uint64_t> size;  ///< a ZIP archive that was written to a pipe may not say
  bool is_regular = false;
};

/// Every failure throws an `Error` that names the archive.
class ContainerReader {
 public:
  ContainerReader(Container container, std::string name, SourcePtr stream);

  /// Reads a regular file by position, so that it can skip, and several readers can share it.
  ContainerReader(Container container, std::string name, std::shared_ptr<const File> file);

  ContainerReader(const ContainerReader&) = delete;
  ContainerReader& operator=(const ContainerReader&) = delete;
  ~ContainerReader();

  /// Gathers enough of a stream for one call of `next_header`, which cannot be interrupted.
  /// Returns false if the deadline comes first.
  bool await_header(Deadline deadline);

  /// Moves on to the next member. Returns nothing at the end of a whole archive.
  std::optional<MemberHeader> next_header();

  /// Reads the current member, as `Source::read` does.
  std::optional<std::size_t> read(std::span<char> into, Deadline deadline);

  std::uint64_t headers_read() const { return headers_read_; }

  /// The offset in the archive up to which libarchive has read.
  std::uint64_t position() const;

 private:
  void open();
  bool await_block(Deadline deadline);
  std::string_view next_block();
  std::int64_t seek(std::int64_t offset, int whence);

  /// Reads on from the end mark of a tar archive. Returns true if another archive starts there.
  bool open_joined_tar();
  ZipEnd zip_end() const;
  void check_zip_end();

  [[noreturn]] void fail_as_reported() const;
  [[noreturn]] void fail_as_damaged(std::string_view cause) const;

  Container container_;
  std::string name_;
  archive* archive_ = nullptr;
  std::exception_ptr error_;  ///< from a callback, which must not throw through C code
  std::uint64_t headers_read_ = 0;
  std::string member_;                ///< the path of the member whose data is being read
  Buffer<char> block_;                ///< what libarchive is looking at
  std::int64_t offset_ = 0;           ///< of the next block
  std::uint64_t archive_offset_ = 0;  ///< where `archive_` began to read
  std::string_view unread_;           ///< the part of `block_` that a new `archive_` gets first

  SourcePtr stream_;  ///< null once it has ended
  Buffer<char> gathered_;
  std::string tail_;  ///< the last bytes of a ZIP stream

  std::shared_ptr<const File> file_;
  std::int64_t file_size_ = 0;
};

}  // namespace tfidf
