// The serial step of reading: deciding what goes into each batch.
#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "input/bytes/input_buffer.hpp"
#include "input/files/file_queue.hpp"
#include "input/records/parser_output.hpp"

namespace tfidf {

/// Returns the length of the whole records at the front of some padded bytes.
using PieceCutter = std::function<std::size_t(std::string_view bytes)>;

/// What a cutter puts into a batch: the bytes, their parser, and the file that they came from.
struct BatchContents {
  Buffer<char> bytes;
  FileRange range;           ///< where the bytes are, if they have not been read yet
  PieceCutter piece_cutter;  ///< set with `range`
  BatchParser parser;
  std::exception_ptr error;  ///< thrown after the records; its message is complete

  std::string name;
  bool is_list = false;  ///< see `InputPlace`
  std::string encoding;
  bool ends_file = false;
};

class Cutter {
 public:
  virtual ~Cutter() = default;

  /// Fills `contents`, which start empty. If it throws, the input ends after whatever they hold by
  /// then.
  virtual Cut cut(BatchContents& contents, Deadline deadline) = 0;
};

/// Splits files of many records into batches, using the `Syntax` of each file's format.
std::unique_ptr<Cutter> record_cutter(const ReadPlan& plan, FileQueue files, ByteCounter& counter);

/// Packs files that are one document each into batches.
std::unique_ptr<Cutter> file_packer(const ReadPlan& plan, FileQueue files, ByteCounter& counter);

/// Throws `UsageError` if the table lacks a field that the plan needs.
std::unique_ptr<Cutter> table_cutter(const ReadPlan& plan, MemoryTable table, ByteCounter& counter);

}  // namespace tfidf
