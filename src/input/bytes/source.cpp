#include "input/bytes/source.hpp"

#include <fcntl.h>
#include <poll.h>

#include <unistd.h>
#include <algorithm>
#include <istream>
#include <utility>

#include "support/error.hpp"
#include "support/size.hpp"
#include "support/storage/buffer.hpp"
#include "support/transcoder.hpp"

namespace tfidf {
namespace {

class FileSource final : public Source {
 public:
  FileSource(std::shared_ptr<const File> file, ByteCounter& counter)
      : file_(std::move(file)), counter_(counter), first_size_(file_->size()) {
    if (!first_size_) file_->enlarge_pipe();
  }

  std::optional<std::size_t> read(std::span<char> into, Deadline deadline) override {
    if (!first_size_ && !wait(deadline)) return std::nullopt;
    const std::size_t count = file_->read_some(into);
    if (first_size_ && count > 0) remember({into.data(), count});
    if (first_size_ && count == 0) check_not_rewritten();
    counter_ += count;
    return count;
  }

 private:
  void remember(std::string_view bytes) {
    if (reads_++ > 0) return;
    first_bytes_ = bytes.substr(0, identifying_bytes);
    first_offset_ = lseek(file_->descriptor(), 0, SEEK_CUR) - std::ssize(bytes);
  }

  /// A log that is rotated by truncating it would otherwise seem to have ended early, or to go on
  /// in the middle of its new lines.
  void check_not_rewritten() const {
    if (file_->size() < first_size_) {
      fail("{}: the file became shorter while it was read; run again, on a copy if it is in use",
           file_->name());
    }
    // One read cannot mix two contents. The files of /proc have no size, and change all the time.
    if (reads_ < 2 || first_size_ == 0 || first_offset_ < 0) return;
    std::string now(first_bytes_.size(), '\0');
    file_->read_at(first_offset_, now);
    if (now == first_bytes_) return;
    fail("{}: the file was rewritten while it was read; run again, on a copy if it is in use",
         file_->name());
  }

  bool wait(Deadline deadline) const {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    pollfd waited{file_->descriptor(), POLLIN, 0};
    return poll(&waited, 1, std::max(0, static_cast<int>(left.count()))) > 0;
  }

  std::shared_ptr<const File> file_;
  ByteCounter& counter_;
  std::optional<std::uint64_t> first_size_;  ///< nothing unless it is a regular file
  std::uint64_t reads_ = 0;                  ///< that gave bytes
  std::string first_bytes_;
  off_t first_offset_ = 0;
};

class StreamSource final : public Source {
 public:
  StreamSource(std::istream& stream, std::string name, ByteCounter& counter)
      : stream_(stream), name_(std::move(name)), counter_(counter) {}

  std::optional<std::size_t> read(std::span<char> into, Deadline /*deadline*/) override {
    if (stream_.eof() && !stream_.bad()) return 0;
    try {
      stream_.read(into.data(), static_cast<std::streamsize>(into.size()));
    } catch (const std::ios::failure&) {
      // A stream may be set to throw at its end. Its state says whether this is that.
    }
    if (stream_.bad() || (stream_.fail() && !stream_.eof())) fail("{}: cannot read", name_);
    counter_ += stream_.gcount();
    return stream_.gcount();
  }

 private:
  std::istream& stream_;
  std::string name_;
  ByteCounter& counter_;
};

class PrefixedSource final : public Source {
 public:
  PrefixedSource(std::string_view start, SourcePtr rest) : start_(start), rest_(std::move(rest)) {}

  std::optional<std::size_t> read(std::span<char> into, Deadline deadline) override {
    if (given_ == start_.size()) return rest_ ? rest_->read(into, deadline) : 0;
    const std::size_t count = start_.copy(into.data(), into.size(), given_);
    given_ += count;
    return count;
  }

 private:
  std::string start_;
  std::size_t given_ = 0;
  SourcePtr rest_;
};

class TranscodingSource final : public Source {
 public:
  TranscodingSource(SourcePtr source, const std::string& encoding)
      : source_(std::move(source)), transcoder_(encoding) {}

  std::optional<std::size_t> read(std::span<char> into, Deadline deadline) override {
    while (true) {
      if (const std::size_t size = transcoder_.read(into); size > 0 || ended_) return size;
      const auto count = source_->read({buffer_.data(), buffer_.size()}, deadline);
      if (!count) return std::nullopt;
      transcoder_.feed({buffer_.data(), *count});
      ended_ = *count == 0;
    }
  }

 private:
  SourcePtr source_;
  Transcoder transcoder_;
  Buffer<char> buffer_{64 * kibibyte};
  bool ended_ = false;
};

class LineFeedSource final : public Source {
 public:
  explicit LineFeedSource(SourcePtr source) : source_(std::move(source)) {}

  std::optional<std::size_t> read(std::span<char> into, Deadline deadline) override {
    std::size_t kept = 0;
    while (kept == 0) {
      const auto count = source_->read(into, deadline);
      if (!count || *count == 0) return count;
      for (const char byte : into.first(*count)) {
        if (byte != '\n' || !after_return_) into[kept++] = byte == '\r' ? '\n' : byte;
        after_return_ = byte == '\r';
      }
    }
    return kept;
  }

 private:
  SourcePtr source_;
  bool after_return_ = false;
};

}  // namespace

std::shared_ptr<const File> open_input(const std::string& path) {
  if (path == "-") return std::make_shared<const File>(File::open(path));
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  // Another process has a lease on the file, as a file server does. A plain open waits for it.
  if (descriptor < 0 && errno == EWOULDBLOCK) return std::make_shared<const File>(File::open(path));
  if (descriptor < 0) fail("{}: {}", path, system_message());
  return std::make_shared<const File>(descriptor, path);
}

SourcePtr file_source(std::shared_ptr<const File> file, ByteCounter& counter) {
  return std::make_unique<FileSource>(std::move(file), counter);
}

bool copy_some(Source& source, const File& to, Deadline deadline) {
  Buffer<char> block;
  block.resize(128 * kibibyte);
  do {
    const auto count = source.read({block.data(), block.size()}, deadline);
    if (count == 0) return true;
    if (count) to.write(block.view().substr(0, *count));
  } while (!has_passed(deadline));
  return false;
}

SourcePtr stream_source(std::istream& stream, std::string name, ByteCounter& counter) {
  return std::make_unique<StreamSource>(stream, std::move(name), counter);
}

SourcePtr prefixed_source(std::string_view start, SourcePtr rest) {
  return std::make_unique<PrefixedSource>(start, std::move(rest));
}

SourcePtr transcoding_source(SourcePtr source, const std::string& encoding) {
  return std::make_unique<TranscodingSource>(std::move(source), encoding);
}

SourcePtr line_feed_source(SourcePtr source) {
  return std::make_unique<LineFeedSource>(std::move(source));
}

}  // namespace tfidf
