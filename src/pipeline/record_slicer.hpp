// A batch is sized by its input, but a record can grow as it is parsed, as when it lends a long id
// to many documents. And one document may need all the memory that batches have. Such a batch is
// taken in *slices*: the records that do not fit are set aside, and follow one slice at a time. So
// whether a document fits does not depend on its neighbours, or on where batches were cut.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "input/reader.hpp"
#include "pipeline/job.hpp"
#include "pipeline/memory_plan.hpp"
#include "support/storage/spill_buffer.hpp"
#include "support/walk.hpp"

namespace tfidf {

/// Each lane of a graph has its own.
class RecordSlicer {
 public:
  /// A batch of so many bytes begins. The job and the plan outlive it.
  void start(Job& job, const MemoryPlan& plan, std::size_t batch_bytes);

  /// Whether the record belongs to the first slice. If not, it is set aside.
  bool admit(const Record& record) {
    const std::size_t values = value_bytes(record);
    line_bytes_ = (record.line == line_ ? line_bytes_ : 0) + record.text.size() + values;
    line_ = record.line;
    if (line_bytes_ <= line_limit_ && !waiting_ && fits(record, values)) [[likely]] {
      return true;
    }
    set_aside(record);
    return false;
  }

  /// Whether this many bytes of short lines would all belong to the first slice.
  bool has_room_for_lines(std::size_t bytes) const { return !waiting_ && used_ + bytes <= room_; }
  void admit_lines(std::size_t bytes) { used_ += bytes; }

  bool has_more() const { return waiting_.has_value(); }

  /// Says where the batch lies, for the messages of `next_slice`.
  void set_place(const InputPlace& place) { place_ = place; }

  /// Visits the records of the next slice. An `Error` from `visit` gets the record's file and line,
  /// and ends the batch.
  void next_slice(const Visitor<Record>& visit);

 private:
  static std::size_t value_bytes(const Record& record) {
    std::size_t bytes = record.id ? record.id->size() : 0;
    for (const auto& field : record.fields) bytes += field ? field->size() : 0;
    return bytes;
  }

  /// Adds the record to the slice if there is room. The first always fits.
  bool fits(const Record& record, std::size_t values) {
    // Text is counted, which takes many times its size, while other values are only copied.
    const std::size_t size = record.text.size() + values / 8 + 1;
    if (used_ + size > room_ && used_ > 0) return false;
    used_ += size;
    return true;
  }

  void set_aside(const Record& record);
  Record unpack(std::string_view bytes);
  void give(const Record& record, const Visitor<Record>& visit);

  Job* job_ = nullptr;
  std::size_t batch_bytes_ = 0;
  std::size_t room_ = 0;  ///< of a slice, in bytes of text
  std::size_t used_ = 0;

  // One input line can give many documents. Their total size is limited, or setting them aside
  // could fill the disk.
  std::uint32_t line_ = 0;
  std::size_t line_bytes_ = 0;
  std::size_t line_limit_ = 0;

  InputPlace place_;
  std::optional<SpillBuffer> waiting_;
  std::uint64_t next_offset_ = 0;
  Buffer<char> scratch_;
  std::vector<std::optional<std::string_view>> fields_;
};

}  // namespace tfidf
