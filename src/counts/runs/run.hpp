// A *run* is a list of terms with their counts, sorted in byte order. It is stored in *blocks* of
// about 4 KiB, one to a frame. A full frequency table spills to disk as a run, and the body of a
// model file is a run too. docs/model-format.md describes the format.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "counts/entry.hpp"
#include "counts/runs/frame.hpp"
#include "support/storage/bytes.hpp"

namespace tfidf {

/// Where a run lies in its file, and how large it is.
struct RunExtent {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  std::uint64_t terms = 0;
  std::uint64_t largest_block = 0;
};

struct Run : RunExtent {
  ReadBytes read;
  std::string name;  ///< the file's name, for messages
};

/// Writes the terms as a run, and calls `on_block` with the file offset of each block.
RunExtent write_run(const TermWalk& terms, FrameWriter& frames,
                    const std::function<void(std::uint64_t)>& on_block = {});

[[noreturn]] void fail_as_damaged(const std::string& name, std::string_view how);

/// Reads a run's terms in order. The run must outlive the reader. If the run is damaged, the reader
/// throws an `Error` that names the file.
class RunReader {
 public:
  static constexpr std::size_t sequential = std::size_t{64} << 10;

  /// Where a term is stored.
  struct Position {
    std::uint64_t offset = 0;
    std::uint32_t to_block_end = 0;
    std::uint32_t shared = 0;  ///< how many of its first bytes it takes from the term before
  };

  explicit RunReader(const Run& run, std::size_t read_ahead = sequential)
      : run_(run), frames_(run.read, run.begin, run.end, read_ahead) {}

  /// The memory that a reader needs for a run whose largest block has this size.
  static std::size_t memory(std::size_t largest_block) { return sequential + 2 * largest_block; }

  /// Moves to the next term. Returns false at the end.
  bool next();
  const TermCount& current() const { return current_; }

  /// Makes `next` start at the block at this offset.
  void seek(std::uint64_t block_offset);

  /// Makes `next` read the term at this position. `start` must begin with the bytes that the term
  /// shares with the one before it.
  void resume(const Position& position, std::string_view start);

  /// The position of the current term.
  Position position() const { return {frames_.offset() - to_block_end_, to_block_end_, shared_}; }

 private:
  void decode(bool opens_block);

  const Run& run_;
  FrameReader frames_;
  Unpacker block_;
  std::uint32_t to_block_end_ = 0;
  std::uint32_t shared_ = 0;
  Buffer<char> term_;
  TermCount current_;
};

TermWalk walk_of(const Run& run);

}  // namespace tfidf
