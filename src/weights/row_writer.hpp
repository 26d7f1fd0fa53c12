#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "support/storage/spill_buffer.hpp"
#include "support/walk.hpp"
#include "tfidf/matrix.hpp"
#include "weights/row.hpp"

namespace tfidf {

/// What is known of the result before its first row.
struct Shape {
  std::uint64_t columns = 0;
  std::optional<std::uint64_t> rows;         ///< unknown in a one-pass run
  std::optional<std::uint64_t> cells;        ///< in all rows; unknown then too, and with --top
  std::optional<std::uint64_t> last_number;  ///< known when `rows` is
  std::optional<std::size_t> longest_id;     ///< in bytes, likewise; 0 if no document has one

  /// Visits the columns in order. Only for a writer that needs columns.
  Walk<VocabularyEntry> for_each_column;
};

/// The memory that a writer may use.
struct WriterRoom {
  std::size_t lane_bytes;    ///< for each lane's output, beside some 16 bytes a term and cell
  std::size_t shared_bytes;  ///< for all that it keeps until `finish`; it may be 0
  TempSpace& temp;
};

/// Takes all rows once, in order: an output format, a program's callback or an analysis.
class RowWriter {
 public:
  virtual ~RowWriter() = default;

  /// Whether it reads `BatchTerm::column` or `Shape::for_each_column`, which cost a sort of the
  /// vocabulary.
  virtual bool needs_columns() const { return false; }

  virtual void begin(const Shape& /*shape*/, const WriterRoom& /*room*/) {}

  /// After `begin`. Thread-safe. Lanes may come and go during a run, and are gone before `finish`.
  virtual std::unique_ptr<RowLane> make_lane() = 0;

  /// Called only if the run succeeds.
  virtual void finish() {}
};

}  // namespace tfidf
