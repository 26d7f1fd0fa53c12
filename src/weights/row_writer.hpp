#pragma once

#include <cstddef>
#include <memory>

#include "support/storage/spill_buffer.hpp"
#include "weights/row.hpp"

namespace tfidf {

/// What a writer wants beyond terms and weights. Each costs time.
struct WriterNeeds {
  bool columns = false;  ///< `BatchTerm::column` and `Shape::for_each_column`
  bool text = false;     ///< `Row::text`
};

/// The memory that a writer may use.
struct WriterRoom {
  std::size_t lane_bytes;    ///< for each lane's output, beside some 16 bytes a term and cell
  std::size_t shared_bytes;  ///< for all that it keeps until `finish`; it may be 0
  TempSpace& temp;
};

/// Takes one batch at a time through a writer. Lanes keep their buffers from batch to batch.
class RowLane {
 public:
  virtual ~RowLane() = default;

  /// Does all that does not depend on other batches. Lanes do this at the same time.
  virtual void prepare(Rows& rows) = 0;

  /// Follows `prepare`, one lane at a time, in input order. It gets the same rows, at the point
  /// where `prepare` left them, so output too large for a lane can be made here piece by piece.
  virtual void commit(Rows& rows) = 0;
};

/// The end of the pipeline: an output format, a program's callback, or the search for rare lines.
class RowWriter {
 public:
  virtual ~RowWriter() = default;

  virtual WriterNeeds needs() const = 0;
  virtual void begin(const Shape& shape, const WriterRoom& room) = 0;

  /// After `begin`. Thread-safe. Lanes may come and go during a run, and are gone before `finish`.
  virtual std::unique_ptr<RowLane> make_lane() = 0;

  /// Called only if the run succeeds.
  virtual void finish() = 0;
};

}  // namespace tfidf
