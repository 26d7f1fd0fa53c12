// Weighed documents, as output formats and analyses are given them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "counts/batch/payload.hpp"
#include "counts/key.hpp"
#include "tfidf/matrix.hpp"

namespace tfidf {

/// A term of one batch. All text here is valid UTF-8.
struct BatchTerm {
  Key key;
  double idf;
  std::uint64_t column;  ///< from 0; meaningful only if columns were asked for
};

struct Cell {
  std::uint32_t term;  ///< its index in `Rows::terms`
  double weight;       ///< finite
};

/// A document's payload and weights. The payload's views last as long as the batch.
struct Row : UnpackedPayload {
  std::uint64_t number = 0;     ///< the document's id, unless it has another
  std::uint64_t index = 0;      ///< its row in a matrix, from 0
  std::string_view file_name;   ///< set only if `number` is a line number within that file
  std::span<const Cell> cells;  ///< in order of first appearance, or heaviest first with --top
  std::span<const WeightFactors> factors;  ///< one for each cell, but only after `Rows::explain`

  /// How many cells of the following rows are already weighed, and lie right after `cells`.
  std::size_t cells_ahead = 0;
};

/// The documents of one batch, weighed one at a time.
class Rows {
 public:
  virtual std::span<const BatchTerm> terms() const = 0;

  /// The next row, valid until the next call; null after the last.
  virtual const Row* next() = 0;

  /// Makes `next` give the latest row again.
  virtual void put_back() = 0;

  /// Works out the `factors` of the latest row.
  virtual void explain() = 0;

 protected:
  ~Rows() = default;
};

/// Takes rows from a flow graph, one batch at a time. Each lane of the graph has its own, which
/// keeps its buffers from batch to batch.
class RowLane {
 public:
  virtual ~RowLane() = default;

  /// Does all that does not depend on other batches. Lanes do this at the same time.
  virtual void prepare(Rows& rows) = 0;

  /// Follows `prepare`, one lane at a time, in input order. It gets the same rows, at the point
  /// where `prepare` left them, so output too large for a lane can be made here piece by piece.
  virtual void commit(Rows& rows) = 0;
};

}  // namespace tfidf
