#include "input/files/container_reader.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include "input/bytes/search.hpp"
#include "input/files/utf8_locale.hpp"
#include "support/error.hpp"
#include "support/size.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

// Both are multiples of a tar block, so no header is split between two reads.
constexpr std::size_t stream_block_bytes = 128 * kibibyte;
constexpr std::size_t file_block_bytes = 32 * kibibyte;  // small, as much of it may be skipped

constexpr std::size_t tar_end_mark_bytes = 2 * tar_block;

std::string_view reported_cause(archive* reader) {
  const char* cause = archive_error_string(reader);
  return cause != nullptr ? trim_space(cause) : "it ends too soon";
}

}  // namespace

ContainerReader::ContainerReader(Container container, std::string name, SourcePtr stream)
    : container_(container), name_(std::move(name)), stream_(std::move(stream)) {}

ContainerReader::ContainerReader(Container container, std::string name,
                                 std::shared_ptr<const File> file)
    : container_(container),
      name_(std::move(name)),
      file_(std::move(file)),
      file_size_(static_cast<std::int64_t>(file_->size().value_or(0))) {}

ContainerReader::~ContainerReader() {
  archive_read_free(archive_);
}

void ContainerReader::open() {
  archive_ = archive_read_new();
  if (archive_ == nullptr) throw std::bad_alloc();
  if (container_ == Container::tar) {
    archive_read_support_format_tar(archive_);
  } else if (file_) {
    // libarchive looks for the end record in the last 16 KiB only, and a comment after that record
    // may be longer. So libarchive is told that the file ends before the comment.
    file_size_ = static_cast<std::int64_t>(zip_end().comment_offset);
    archive_read_support_format_zip_seekable(archive_);
  } else {
    archive_read_support_format_zip_streamable(archive_);
  }
  archive_read_set_callback_data(archive_, this);
  archive_read_set_read_callback(archive_, [](archive*, void* self, const void** data) {
    auto& reader = *static_cast<ContainerReader*>(self);
    try {
      const std::string_view block = reader.next_block();
      *data = block.data();
      return static_cast<la_ssize_t>(block.size());
    } catch (...) {
      reader.error_ = std::current_exception();
      return la_ssize_t{ARCHIVE_FATAL};
    }
  });
  if (file_) {
    archive_read_set_seek_callback(archive_, [](archive*, void* self, la_int64_t to, int whence) {
      return static_cast<ContainerReader*>(self)->seek(to, whence);
    });
    archive_read_set_skip_callback(archive_, [](archive*, void* self, la_int64_t bytes) {
      auto& reader = *static_cast<ContainerReader*>(self);
      const std::int64_t from = reader.offset_;
      return reader.seek(bytes, SEEK_CUR) - from;
    });
  }
  if (archive_read_open1(archive_) != ARCHIVE_OK) fail_as_reported();
}

bool ContainerReader::await_header(Deadline deadline) {
  // In a stream, read and drop the rest of the current member, a little at a time so as to keep the
  // deadline. libarchive cannot be left to skip it: if the member is itself a ZIP archive,
  // libarchive stops at the end of the first inner member.
  while (!file_ && !member_.empty()) {
    if (!await_block(deadline)) return false;
    std::array<char, 16 * kibibyte> skipped;
    const la_ssize_t count = archive_read_data(archive_, skipped.data(), skipped.size());
    if (count == ARCHIVE_FATAL) fail_as_reported();
    // Lesser errors, such as a missing password, do not matter in a member that nobody wants.
    if (count <= 0) member_.clear();
    if (count > 0 && has_passed(deadline)) return false;
  }
  return await_block(deadline);
}

std::optional<MemberHeader> ContainerReader::next_header() {
  // libarchive converts names to the thread's locale, and loses those that the locale cannot hold.
  const Utf8Locale locale;
  if (archive_ == nullptr) open();
  member_.clear();
  archive_entry* entry = nullptr;
  int result = ARCHIVE_OK;
  while ((result = archive_read_next_header(archive_, &entry)) == ARCHIVE_EOF) {
    if (error_) std::rethrow_exception(error_);
    if (container_ == Container::zip) check_zip_end();
    if (container_ == Container::zip || !open_joined_tar()) return std::nullopt;
  }
  const bool has_odd_name =
      result == ARCHIVE_WARN && reported_cause(archive_).find("be converted") != not_found;
  if (result != ARCHIVE_OK && !has_odd_name) fail_as_reported();
  ++headers_read_;

  const char* path = archive_entry_pathname(entry);
  member_ = path != nullptr && *path != '\0' ? path : fmt::format("member-{}", headers_read_);
  MemberHeader header{.path = member_};
  if (archive_entry_size_is_set(entry) != 0) header.size = archive_entry_size(entry);
  header.is_regular =
      archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr;
  // libarchive fails to decode an empty LZMA member.
  if (header.size == 0) member_.clear();
  return header;
}

std::optional<std::size_t> ContainerReader::read(std::span<char> into, Deadline deadline) {
  if (member_.empty()) return 0;
  if (!await_block(deadline)) return std::nullopt;
  const la_ssize_t count =
      archive_read_data(archive_, into.data(), std::min(into.size(), stream_block_bytes));
  if (count < 0) fail_as_reported();
  if (count == 0) member_.clear();
  return count;
}

std::uint64_t ContainerReader::position() const {
  return archive_offset_ + archive_filter_bytes(archive_, 0);
}

bool ContainerReader::await_block(Deadline deadline) {
  while (stream_ && gathered_.size() < stream_block_bytes) {
    const std::size_t wanted = stream_block_bytes - gathered_.size();
    char* const room = gathered_.room(wanted);
    const auto count = stream_->read({room, wanted}, deadline);
    if (!count) return false;
    gathered_.set_end(room + *count);
    if (*count == 0) stream_.reset();
  }
  return true;
}

std::string_view ContainerReader::next_block() {
  if (!unread_.empty()) return std::exchange(unread_, {});
  if (file_) {
    block_.resize(std::min<std::size_t>(file_size_ - offset_, file_block_bytes));
    file_->read_at(offset_, {block_.data(), block_.size()});
    offset_ += std::ssize(block_);
    return block_.view();
  }
  while (!await_block(next_deadline())) continue;
  std::swap(block_, gathered_);
  gathered_.clear();
  offset_ += std::ssize(block_);
  if (container_ == Container::zip) {
    tail_ += block_.view();
    tail_.erase(0, tail_.size() - std::min(tail_.size(), zip_tail_bytes));
  }
  return block_.view();
}

std::int64_t ContainerReader::seek(std::int64_t offset, int whence) {
  const std::int64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? offset_ : file_size_;
  offset_ = base + std::clamp(offset, -base, file_size_ - base);
  return offset_;
}

/// tar allows any bytes after its end mark, and pixz keeps an index there. But if a header or
/// another end mark follows such bytes, they were a member whose header is lost, and the archive is
/// damaged.
bool ContainerReader::open_joined_tar() {
  std::uint64_t zeros = archive_filter_bytes(archive_, 0) - archive_read_header_position(archive_);
  if (zeros == 0) fail_as_damaged("its end mark is missing");
  bool has_other_bytes = false;
  std::string_view rest = block_.view();
  rest.remove_prefix(rest.size() - std::min<std::size_t>(offset_ - position(), rest.size()));
  while (!rest.empty() || !(rest = next_block()).empty()) {
    const std::string_view block = rest.substr(0, tar_block);
    const bool is_zeros = block.find_first_not_of('\0') == not_found;
    const bool is_header = !is_zeros && is_tar_header(block);
    if (is_header && !has_other_bytes) {
      archive_read_free(std::exchange(archive_, nullptr));
      unread_ = rest;
      archive_offset_ = offset_ - rest.size();
      open();
      return true;
    }
    const bool cuts_end_mark = !is_zeros && !has_other_bytes && zeros < tar_end_mark_bytes;
    has_other_bytes = has_other_bytes || !is_zeros;
    zeros = is_zeros ? zeros + block.size() : 0;
    if (is_header || cuts_end_mark || (has_other_bytes && zeros >= tar_end_mark_bytes)) {
      fail_as_damaged("a member has lost its header");
    }
    rest.remove_prefix(block.size());
  }
  // An empty archive is only its end mark, which tar pads to twenty blocks. Any other number of
  // zeros is a file that was never written.
  if (headers_read_ == 0 && zeros != tar_end_mark_bytes && zeros != 20 * tar_block) {
    fail_as_damaged("it has only zeros where its members should be");
  }
  return false;
}

ZipEnd ContainerReader::zip_end() const {
  const auto end = file_ ? find_zip_end(*file_) : find_zip_end(tail_, offset_);
  if (!end) fail_as_damaged("its directory is missing");
  if (end->is_joined) {
    fail(
        "{}: this is several ZIP archives joined together, or a damaged one; give each archive "
        "as a file of its own",
        name_);
  }
  return *end;
}

/// Compares the number of members read with the number that the archive lists. In a ZIP stream,
/// libarchive silently skips a member whose header is damaged.
void ContainerReader::check_zip_end() {
  while (!file_ && !next_block().empty()) continue;
  const std::uint16_t count = zip_end().members;
  if (count != ZipEnd::too_many_to_count && count != static_cast<std::uint16_t>(headers_read_)) {
    fail_as_damaged(fmt::format("it lists {} members, but has {}", count, headers_read_));
  }
}

void ContainerReader::fail_as_reported() const {
  if (error_) std::rethrow_exception(error_);
  if (archive_errno(archive_) == ENOMEM) throw std::bad_alloc();
  const std::string_view cause = reported_cause(archive_);
  if (!member_.empty() && archive_read_has_encrypted_entries(archive_) > 0) {
    fail("{}/{}: the member is encrypted; unpack the archive with its password", name_,
         printable(member_));
  }
  if (!member_.empty() && cause.starts_with("Unsupported")) {
    fail("{}/{}: {}; unpack the archive with 7z", name_, printable(member_), printable(cause));
  }
  fail_as_damaged(headers_read_ == 0 && cause.starts_with("Unrecognized")
                      ? "its start or its end is missing"
                      : cause);
}

void ContainerReader::fail_as_damaged(std::string_view cause) const {
  fail("{}: the {} archive is truncated or damaged{} ({}); get the file again", name_,
       container_ == Container::tar ? "tar" : "ZIP",
       member_.empty() ? "" : " in " + printable(member_), printable(cause));
}

}  // namespace tfidf
