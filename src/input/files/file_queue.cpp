// Files are decompressed in parallel in one of two ways. Small files are started before their turn,
// several at once, and each gets a share of the memory for its decoder and its output. A large file
// with independent blocks waits for its turn, and then gets all the threads and all the memory.
// Starting it early would gain little, because one share holds only a small part of its text.
#include "input/files/file_queue.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "support/limits.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

constexpr std::size_t most_nested_archives = 4;

/// A smaller ZIP member gets no thread, because starting one would take longer than it saves.
constexpr std::size_t least_threaded_member = 64 * kibibyte;

/// File descriptors that are set aside for the current file, the output and temporary files.
constexpr std::size_t reserved_descriptors = 24;

std::size_t bytes_held(const QueuedFile& file) {
  return file.share ? file.share->bytes + file.share->other_bytes : 0;
}

}  // namespace

FileQueue::FileQueue(std::vector<std::string> paths, bool walk, IncludeFilter include,
                     const ReadLimits& limits, ByteCounter& counter)
    : counter_(counter),
      include_(std::move(include)),
      paths_(std::move(paths)),
      walk_(walk),
      threads_(limits.threads) {
  levels_.emplace_back();
  const auto is_directory = [](const std::string& path) { return has_file_type(path, S_IFDIR); };
  const Budget ahead = limits.ahead_bytes;
  if (walk && std::ranges::any_of(paths_, is_directory)) listing_ = ahead.split(3, 1)[0];
  free_ = decoding_ = ahead.without(listing_);
  const std::size_t descriptors = free_descriptors();
  most_kept_open_ = (descriptors - std::min(descriptors, reserved_descriptors)) / 2;
  // Each open file needs a descriptor and buffers.
  const std::size_t affordable = std::clamp<std::size_t>(decoding_.count_of(mebibyte), 1, 32);
  at_once_ = std::clamp<std::size_t>(threads_, 1, std::min(affordable, most_kept_open_ + 1));
}

void FileQueue::resume_first(OpenFile input) {
  levels_.back().queue.push_back({.path = paths_[paths_taken_++], .input = std::move(input)});
}

Cut FileQueue::open_next(InputBuffer& input, Deadline deadline) {
  input.open({});
  while (true) {
    if (!is_opening_) {
      if (const Cut taken = take_next(deadline); taken != Cut::ready) return taken;
      is_opening_ = true;
    }
    if (current_.error) std::rethrow_exception(current_.error);
    if (!start(current_, false, deadline)) return Cut::idle;
    if (bytes_held(current_) > 0) start_following(deadline);
    if (!current_.sniff(counter_, deadline)) return Cut::idle;
    if (current_.content->compression != Compression::none) {
      current_.decompress({});
      continue;
    }
    is_opening_ = false;
    // An empty file with a name such as x.gz or x.zip is a failed download if it was given alone.
    // As one of the files of a folder or an archive, or as a document, it is just an empty file.
    if (current_.input.start.empty() && (walk_ || current_.found != QueuedFile::Found::by_name)) {
      current_.content = ContentType{};
    }
    if (current_.content->container != Container::none) {
      enter_archive();
    } else if (!walk_ || current_.found != QueuedFile::Found::by_name ||
               include_.admits(current_.path)) {
      if (!refusal().empty()) current_.input = {.name = current_.input.name};
      input.open(std::move(current_.input));
      return Cut::ready;
    }
  }
}

std::string FileQueue::refusal() const {
  std::string refusal;
  if (const auto& foreign = current_.content->foreign) refusal = foreign->refusal();
  if (current_.content->is_parquet && walk_) {
    refusal = "this is a Parquet file, which holds many documents; read it without -f files";
  }
  if (current_.content->is_misnamed) {
    refusal =
        "this is not the kind of file that its name promises; get it again if a "
        "download failed, or rename it if it is text";
  }
  if (refusal.empty() || current_.found == QueuedFile::Found::by_name) return refusal;
  return refusal + "; --include chooses the files to read";
}

Cut FileQueue::take_next(Deadline deadline) {
  free_ = free_ + bytes_held(current_);
  current_ = {.index = current_.index};
  while (levels_.back().queue.empty()) {
    const Cut extended = extend(deadline);
    if (extended == Cut::idle) return Cut::idle;
    if (extended == Cut::ready) break;
    if (levels_.size() == 1) {
      include_.check_used();
      return Cut::end;
    }
    free_ = free_ + levels_.back().share_bytes;
    levels_.pop_back();
  }
  current_ = std::move(levels_.back().queue.front());
  levels_.back().queue.pop_front();
  return Cut::ready;
}

Cut FileQueue::extend(Deadline deadline) {
  Level& level = levels_.back();
  if (level.ended) return Cut::end;
  QueuedFile file{.index = current_.index};
  Cut result = Cut::ready;
  try {
    result = level.archive ? next_member(file, deadline) : next_path(file, deadline);
  } catch (const Error&) {
    file.error = std::current_exception();
  }
  level.ended = result == Cut::end || file.error;
  if (result == Cut::ready) level.queue.push_back(std::move(file));
  return result;
}

Cut FileQueue::next_path(QueuedFile& file, Deadline deadline) {
  while (true) {
    if (auto path = directory_ ? directory_->next() : std::nullopt) {
      if (!include_.admits(*path)) {
        if (has_passed(deadline)) return Cut::idle;
        continue;
      }
      file.path = std::move(*path);
      file.found = QueuedFile::Found::in_directory;
      break;
    }
    if (paths_taken_ == paths_.size()) return Cut::end;
    file.path = paths_[paths_taken_++];
    if (!walk_ || !has_file_type(file.path, S_IFDIR)) break;
    directory_.emplace(file.path, listing_.bytes());
  }
  file.index = paths_taken_ - 1;
  if (const auto found = stand_ins_.find(file.index); found != stand_ins_.end()) {
    const auto& [opened, start] = found->second;
    lseek(opened->descriptor(), static_cast<off_t>(start), SEEK_SET);
    file.input = {.name = opened->name(), .source = file_source(opened, counter_), .file = opened};
    file.size = opened->size();
  }
  return Cut::ready;
}

Cut FileQueue::next_member(QueuedFile& file, Deadline deadline) {
  Archive& archive = *levels_.back().archive;
  do {
    Archive::Member member;
    if (const Cut result = archive.next(member, deadline); result != Cut::ready) return result;
    file.path = archive.name() + '/' + member.path;
    if (!include_.admits(file.path, archive.name().size() + 1)) continue;
    file.found = QueuedFile::Found::in_archive;
    file.input = {.name = file.path, .source = std::move(member.source)};
    file.size = member.size;
    file.is_zip_member = archive.container() == Container::zip;
    return Cut::ready;
  } while (!has_passed(deadline));
  return Cut::idle;
}

void FileQueue::enter_archive() {
  if (levels_.size() > most_nested_archives) {
    fail("{}: archives are nested more than {} deep; unpack the outer one", current_.input.name,
         most_nested_archives);
  }
  auto archive = std::make_unique<Archive>(current_.content->container, std::move(current_.input),
                                           at_once_, counter_);
  levels_.push_back({std::move(archive), bytes_held(current_)});
  current_.share.reset();
}

bool FileQueue::start(QueuedFile& file, bool early, Deadline deadline) {
  if (file.started) return true;
  if (!file.sniff(counter_, deadline)) return false;
  if (!file.share) {
    file.share = share_for(file, early);
    if (!file.share) return false;
    free_.take(bytes_held(file));
  }
  if (loads_whole(file) && !file.load(deadline)) return false;
  file.decompress(*file.share);
  file.started = true;
  return true;
}

void FileQueue::start_following(Deadline deadline) {
  if (!reads_several_at_once()) return;
  std::deque<QueuedFile>& queue = levels_.back().queue;
  while (true) {
    const bool needs_another = queue.empty() || queue.back().started;
    if (needs_another && (queue.size() + 1 >= at_once_ || extend(deadline) != Cut::ready)) return;
    QueuedFile& file = queue.back();
    // A pipe is left alone until its turn, since its writer may be waiting for that.
    const bool is_member = file.found == QueuedFile::Found::in_archive;
    if (file.error || !(is_member || has_file_type(file.path, S_IFREG))) return;
    try {
      if (!start(file, true, deadline)) return;
    } catch (const Error&) {
      file.error = std::current_exception();
      return;
    }
  }
}

/// Chooses the memory and threads for decompressing a file. `early` says that its turn has not come
/// yet. Returns nothing if the file should wait for its turn.
std::optional<DecodingShare> FileQueue::share_for(const QueuedFile& file, bool early) const {
  const Compression compression = file.content->compression;
  const bool is_work = compression != Compression::none ||
                       (file.is_zip_member && file.size.value_or(0) >= least_threaded_member);
  if (!is_work) return early ? std::nullopt : std::optional(DecodingShare{});

  const bool several = reads_several_at_once();
  const bool is_large = !several || !file.size || *file.size > usual_share() / 8;
  if (threads_ > 1 && is_large && has_independent_blocks(compression, file.input.start)) {
    return early ? std::nullopt : std::optional(DecodingShare{free_.bytes(), threads_});
  }
  // A single file is consumed as fast as it is decompressed, so a buffer larger than the
  // processor's cache would not help it.
  if (!several) return DecodingShare{std::min(free_.bytes(), 4 * mebibyte)};

  // The memory plan already allows for the decoder's window of the current file. A file that starts
  // early must pay for its window from its own share.
  const std::size_t other = 256 * kibibyte + (early ? usual_window_bytes(compression) : 0) +
                            (loads_whole(file) ? *file.size : 0);
  const std::size_t wanted = std::max(usual_share(), other + 256 * kibibyte);
  if (!free_.holds(wanted)) return early ? std::nullopt : std::optional(DecodingShare{});
  return DecodingShare{.bytes = wanted - other, .other_bytes = other, .is_alone = false};
}

/// Whether to copy a small compressed member into memory before decompressing it. In an archive
/// that has only one member open at a time, this lets the next member start meanwhile.
bool FileQueue::loads_whole(const QueuedFile& file) const {
  const Archive* archive = levels_.back().archive.get();
  return archive != nullptr && archive->is_sequential() && at_once_ > 1 &&
         file.content->compression != Compression::none && file.size &&
         *file.size <= usual_share() / 4 && (!file.share || file.share->other_bytes > 0);
}

bool FileQueue::reads_several_at_once() const {
  return at_once_ > 1 && (levels_.size() > 1 || (!walk_ && paths_.size() > 1));
}

}  // namespace tfidf
