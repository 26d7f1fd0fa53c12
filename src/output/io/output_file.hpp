#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tfidf {

enum class OutputCodec;

/// Where the chain of symbolic links from `path` ends, whether or not anything is there.
std::string end_of_links(const std::string& path);

/// Where output goes. A regular file is replaced only by `commit` or `make_live`, so that a failure
/// or a signal leaves the old one as it was, and nothing beside it. Anything else is simply written
/// to.
class OutputFile {
 public:
  /// "-" is stdout. `option` names the flag that chose the path, for messages. A path that cannot
  /// be written fails here, before any work is done.
  OutputFile(const std::string& path, std::string_view option);
  OutputFile(OutputFile&&) noexcept;
  ~OutputFile();

  bool is_terminal() const;

  /// Whether this is a terminal, pipe or socket, whose reader sees each write at once.
  bool is_stream() const;

  /// The size of a regular file that is written directly, as a redirected stdout is.
  std::optional<std::uint64_t> size_in_place() const;

  /// Whether writes go straight into the file at this path, where "-" is stdin.
  bool is_same_file(const std::string& input) const;

  /// Call it before the first write. See `Compressor`.
  void compress(OutputCodec codec, std::size_t blocks_at_once);

  /// Calls `listener` before each write, so that a progress line can get out of the way.
  void before_write(std::function<void()> listener);

  /// Not buffered, unless it is compressed. Throws `ClosedPipe` when the reader has gone.
  void write(std::string_view bytes);

  /// For a run that may never end: puts the file in place now. Each later write can be read there
  /// at once, even if it is compressed.
  void make_live();

  void commit();

  /// Commits the files in order. If one fails, those before it are put back as they were, as far as
  /// the file system allows.
  static void commit_all(std::span<OutputFile* const> files);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Opens a file that is compressed if its name ends in ".gz" or ".zst". It compresses on the
/// calling thread, and gives the same bytes as the command does. `option` is as in `OutputFile`.
OutputFile open_compressed_by_name(const std::string& path, std::string_view option);

}  // namespace tfidf
