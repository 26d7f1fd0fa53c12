// The serial step of reading: deciding what goes into each chunk.
#pragma once

#include <exception>
#include <memory>
#include <string>

#include "input/emitter.hpp"
#include "input/file_queue.hpp"
#include "input/window.hpp"

namespace tfidf {

/// The contents of a chunk.
struct Piece {
  Buffer<char> bytes;
  Extent extent;  ///< where the bytes are, if they have not been read yet
  ChunkParser parser;
  std::exception_ptr error;  ///< raised after the records; it has its place already

  std::uint32_t file = 0;
  std::string name;
  std::string encoding;
  bool ends_file = false;
};

class Cutter {
 public:
  virtual ~Cutter() = default;

  /// Fills a piece that is empty. An exception ends the input, behind what the piece holds by then.
  virtual Cut cut(Piece& piece, Deadline deadline) = 0;
};

/// For files of many records each.
std::unique_ptr<Cutter> record_cutter(const ReadPlan& plan, FileQueue files, ByteCounter& counter);

/// For files that are one document each.
std::unique_ptr<Cutter> file_packer(const ReadPlan& plan, FileQueue files, ByteCounter& counter);

std::unique_ptr<Cutter> document_packer(const ReadPlan& plan, NextDocument next,
                                        ByteCounter& counter);

}  // namespace tfidf
