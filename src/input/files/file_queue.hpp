// The files of a run, in order, with directories and archives replaced by the files in them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "input/bytes/input_buffer.hpp"
#include "input/files/archive.hpp"
#include "input/files/directory_walk.hpp"
#include "input/files/paths.hpp"
#include "input/files/queued_file.hpp"
#include "input/originals/original_records.hpp"
#include "input/reader.hpp"
#include "support/budget.hpp"

namespace tfidf {

/// The name that messages use for input that has no path.
inline constexpr std::string_view unnamed_input = "input";

class FileQueue {
 public:
  /// With `walk`, a directory stands for the files under it.
  FileQueue(std::vector<std::string> paths, bool walk, IncludeFilter include,
            const ReadLimits& limits, ByteCounter& counter);

  /// Takes `input` for the first path, which the caller has opened and may have begun to read.
  void resume_first(OpenFile input);

  void use_stand_ins(const StandIns& stand_ins) { stand_ins_ = stand_ins; }

  /// Closes the file in `input` and opens the next there, and starts to decompress those that
  /// follow it. A file that cannot be read as text is opened as an empty one; see `refusal`.
  Cut open_next(InputBuffer& input, Deadline deadline);

  /// The file that was opened last, and the given path that is or holds it.
  const QueuedFile& current() const { return current_; }
  const std::string& given_path() const { return paths_[current_.index]; }

  /// Why the current file cannot be read and what to do about it, or else an empty string.
  std::string refusal() const;

  /// How many files before the current one the caller may keep open, within the system's limit.
  /// The queue itself opens at most as many after the current one.
  std::size_t most_kept_open() const { return most_kept_open_; }

 private:
  /// One level of nesting. The first level is the list of given paths, and each open archive adds
  /// another.
  struct Level {
    std::unique_ptr<Archive> archive;
    std::size_t share_bytes = 0;  ///< the memory for decompressing the archive itself
    std::deque<QueuedFile> queue;
    bool ended = false;
  };

  Cut take_next(Deadline deadline);
  Cut extend(Deadline deadline);
  Cut next_path(QueuedFile& file, Deadline deadline);
  Cut next_member(QueuedFile& file, Deadline deadline);
  void enter_archive();

  /// Starts to decompress a file. Returns false if that must wait.
  bool start(QueuedFile& file, bool early, Deadline deadline);
  void start_following(Deadline deadline);
  std::optional<DecodingShare> share_for(const QueuedFile& file, bool early) const;
  bool loads_whole(const QueuedFile& file) const;
  bool reads_several_at_once() const;
  std::size_t usual_share() const { return decoding_.bytes() / at_once_; }

  ByteCounter& counter_;
  IncludeFilter include_;
  std::vector<std::string> paths_;
  StandIns stand_ins_;
  std::size_t paths_taken_ = 0;
  bool walk_ = false;
  Budget listing_;  ///< for the names in directories
  std::optional<DirectoryWalk> directory_;
  std::vector<Level> levels_;
  QueuedFile current_;
  bool is_opening_ = false;  ///< whether `current_` still waits for its first bytes

  unsigned threads_ = 1;
  std::size_t at_once_ = 1;
  std::size_t most_kept_open_ = 0;
  Budget decoding_;  ///< for decompressing all the open files
  Budget free_;      ///< the part of `decoding_` that no file holds
};

}  // namespace tfidf
