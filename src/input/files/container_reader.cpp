#include "input/files/container_reader.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <new>
#include <utility>

#include "input/bytes/search.hpp"
#include "support/error.hpp"
#include "support/size.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

constexpr std::size_t stream_block_bytes = 128 * kibibyte;
constexpr std::size_t file_block_bytes = 32 * kibibyte;  // small, as much of it may be skipped

// A ZIP archive ends with a record of fixed size, and then a comment.
constexpr std::size_t zip_end_bytes = 22;
constexpr std::size_t zip_tail_bytes = zip_end_bytes + 64 * kibibyte;
constexpr std::uint16_t too_many_to_count = 0xffff;

std::optional<std::uint16_t> member_count_in(std::string_view tail) {
  if (tail.size() < zip_end_bytes) return std::nullopt;
  const std::size_t end = tail.rfind("PK\5\6", tail.size() - zip_end_bytes);
  if (end == not_found) return std::nullopt;
  return (tail[end + 10] & 0xff) | (tail[end + 11] & 0xff) << 8;
}

/// libarchive converts names to the thread's locale, and loses those that the locale cannot hold.
class Utf8Locale {
 public:
  Utf8Locale() : previous_(uselocale(utf8())) {}
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(previous_); }

 private:
  /// Null on a system that lacks it, which makes `uselocale` change nothing.
  static locale_t utf8() {
    static const locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return locale;
  }

  locale_t previous_;
};

std::string_view reported_cause(archive* reader) {
  const char* cause = archive_error_string(reader);
  return cause != nullptr ? trim_space(cause) : "it ends too soon";
}

}  // namespace

std::optional<std::uint16_t> zip_member_count(const File& file) {
  const std::uint64_t size = file.size().value_or(0);
  std::string tail(std::min<std::uint64_t>(size, zip_tail_bytes), '\0');
  file.read_at(size - tail.size(), tail);
  return member_count_in(tail);
}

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
    // Otherwise it would stop at the first block of zeros, and silently leave out what follows.
    archive_read_set_format_option(archive_, "tar", "read_concatenated_archives", "1");
  } else if (file_) {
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
  // The rest of a member may be large, so it is skipped in steps that keep the deadline.
  while (!file_ && container_ == Container::tar && !member_.empty()) {
    std::array<char, 16 * kibibyte> skipped;
    if (!read(skipped, deadline) || (!member_.empty() && has_passed(deadline))) return false;
  }
  return await_block(deadline);
}

std::optional<MemberHeader> ContainerReader::next_header() {
  const Utf8Locale locale;
  if (archive_ == nullptr) open();
  member_.clear();
  archive_entry* entry = nullptr;
  const int result = archive_read_next_header(archive_, &entry);
  if (result == ARCHIVE_EOF) {
    check_end();
    return std::nullopt;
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
  return archive_filter_bytes(archive_, 0);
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
  if (file_) {
    block_.resize(std::min<std::size_t>(file_size_ - offset_, file_block_bytes));
    file_->read_at(offset_, {block_.data(), block_.size()});
    offset_ += std::ssize(block_);
    return block_.view();
  }
  while (!await_block(next_deadline())) continue;
  std::swap(block_, gathered_);
  gathered_.clear();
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

void ContainerReader::check_end() {
  if (error_) std::rethrow_exception(error_);
  if (container_ == Container::tar) {
    const bool has_end_mark =
        archive_filter_bytes(archive_, 0) > archive_read_header_position(archive_);
    if (!has_end_mark) fail_as_damaged("its end mark is missing");
    return;
  }
  // In a ZIP stream, libarchive passes over a member whose header is damaged.
  while (!file_ && !next_block().empty()) continue;
  const auto count = file_ ? zip_member_count(*file_) : member_count_in(tail_);
  if (!count) fail_as_damaged("its directory is missing");
  if (*count != too_many_to_count && *count != static_cast<std::uint16_t>(headers_read_)) {
    fail_as_damaged(fmt::format("it lists {} members, but has {}", *count, headers_read_));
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
