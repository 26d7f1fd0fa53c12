// The serial step of reading: deciding what goes into each batch.
#pragma once

#include <exception>
#include <memory>
#include <string>

#include "input/bytes/file_queue.hpp"
#include "input/bytes/window.hpp"
#include "input/records/emitter.hpp"

namespace tfidf {

/// The contents of a batch.
struct BatchContents {
  Buffer<char> bytes;
  Extent extent;  ///< where the bytes are, if they have not been read yet
  BatchParser parser;
  std::exception_ptr error;  ///< raised after the records; it has its place already

  std::uint32_t file = 0;
  std::string name;
  std::string encoding;
  bool ends_file = false;
};

class Cutter {
 public:
  virtual ~Cutter() = default;

  /// Fills empty contents. An exception ends the input after whatever they hold by then.
  virtual Cut cut(BatchContents& contents, Deadline deadline) = 0;
};

/// For files of many records each.
std::unique_ptr<Cutter> record_cutter(const ReadPlan& plan, FileQueue files, ByteCounter& counter);

/// For files that are one document each.
std::unique_ptr<Cutter> file_packer(const ReadPlan& plan, FileQueue files, ByteCounter& counter);

std::unique_ptr<Cutter> document_packer(const ReadPlan& plan, NextDocument next,
                                        ByteCounter& counter);

}  // namespace tfidf
