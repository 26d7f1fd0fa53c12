// Several members of an archive can be read at once, each through a `ContainerReader` of its own.
// To open the next member, an idle reader skips from header to header until it gets there. Readers
// are reused and only move forward, so each passes over the archive at most once.
#include "input/files/archive.hpp"

#include <unistd.h>

#include <algorithm>
#include <functional>
#include <mutex>
#include <utility>
#include <vector>

#include "support/error.hpp"

namespace tfidf {

using ReaderPtr = std::unique_ptr<ContainerReader>;

/// The idle readers of one archive. It is thread-safe.
class ReaderPool {
 public:
  ReaderPool(std::size_t most, std::function<ReaderPtr()> make) : make_(std::move(make)) {
    idle_.resize(most);
  }

  /// Makes `reached` add the bytes past `position` to `counter`. An archive in a stream does not
  /// need this, because its `Source` counts the bytes.
  void count_progress(ByteCounter& counter, std::uint64_t position) {
    counter_ = &counter;
    counted_ = position;
  }

  /// Returns the reader that has come furthest, or null if all are in use.
  ReaderPtr take() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return nullptr;
    const auto furthest = std::ranges::max_element(
        idle_, {}, [](const ReaderPtr& reader) { return reader ? reader->headers_read() + 1 : 0; });
    ReaderPtr reader = std::move(*furthest);
    idle_.erase(furthest);
    return reader ? std::move(reader) : make_();
  }

  void put_back(ReaderPtr reader) {
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(reader));
  }

  void reached(std::uint64_t position) {
    const std::lock_guard lock(mutex_);
    if (counter_ == nullptr || position <= counted_) return;
    *counter_ += position - std::exchange(counted_, position);
  }

 private:
  std::function<ReaderPtr()> make_;
  std::mutex mutex_;
  std::vector<ReaderPtr> idle_;  ///< null for those not made yet
  ByteCounter* counter_ = nullptr;
  std::uint64_t counted_ = 0;
};

namespace {

/// Each reader of a ZIP file keeps its own copy of the archive's directory. This limits the entries
/// in all the copies together.
constexpr std::size_t most_listed_in_all_readers = 16'384;

class MemberSource final : public Source {
 public:
  MemberSource(std::shared_ptr<ReaderPool> pool, ReaderPtr reader)
      : pool_(std::move(pool)), reader_(std::move(reader)) {}

  ~MemberSource() override { pool_->put_back(std::move(reader_)); }

  std::optional<std::size_t> read(std::span<char> into, Deadline deadline) override {
    const auto count = reader_->read(into, deadline);
    pool_->reached(reader_->position());
    return count;
  }

  ContainerReader& reader() { return *reader_; }

 private:
  std::shared_ptr<ReaderPool> pool_;
  ReaderPtr reader_;
};

/// macOS adds these beside the files that it packs.
bool is_finder_data(std::string_view path) {
  const std::string_view base = path.substr(path.rfind('/') + 1);
  return base.starts_with("._") || base == ".DS_Store";
}

bool is_whole_regular_file(const OpenFile& input) {
  return input.file && input.file->size().value_or(0) > 0 &&
         lseek(input.file->descriptor(), 0, SEEK_CUR) == std::ssize(input.start);
}

}  // namespace

Archive::Archive(Container container, OpenFile input, std::size_t at_once, ByteCounter& counter)
    : container_(container), name_(input.name) {
  if (!is_whole_regular_file(input)) {
    readers_ = std::make_shared<ReaderPool>(0, nullptr);
    readers_->put_back(std::make_unique<ContainerReader>(
        container, name_, prefixed_source(input.start, std::move(input.source))));
    return;
  }
  if (container == Container::zip) {
    const std::size_t members = find_zip_end(*input.file).value_or(ZipEnd{}).members;
    at_once = std::clamp<std::size_t>(most_listed_in_all_readers / (members + 1), 1, at_once);
  }
  is_sequential_ = at_once == 1;
  readers_ = std::make_shared<ReaderPool>(at_once, [container, name = name_, file = input.file] {
    return std::make_unique<ContainerReader>(container, name, file);
  });
  readers_->count_progress(counter, input.start.size());
}

Cut Archive::next(Member& member, Deadline deadline) {
  ReaderPtr taken = readers_->take();
  if (!taken) return Cut::idle;
  auto source = std::make_unique<MemberSource>(readers_, std::move(taken));
  ContainerReader& reader = source->reader();
  while (reader.await_header(deadline)) {
    const auto header = reader.next_header();
    readers_->reached(reader.position());
    if (!header) return Cut::end;
    if (reader.headers_read() > headers_read_) {
      headers_read_ = reader.headers_read();
      std::string_view path = header->path;
      while (path.starts_with("./") || path.starts_with('/')) path.remove_prefix(1);
      if (const auto foreign =
              container_ == Container::zip ? format_with_member(path) : std::nullopt) {
        fail("{}: {}", name_, foreign->refusal());
      }
      if (header->is_regular && !is_finder_data(path)) {
        member = {std::string(path), header->size, std::move(source)};
        return Cut::ready;
      }
    }
    if (has_passed(deadline)) break;
  }
  return Cut::idle;
}

}  // namespace tfidf
