// The arrays of a SciPy matrix in compressed sparse row form: `data`, `indices` and `indptr`.
#pragma once

#include <pybind11/numpy.h>

#include <cstdint>
#include <span>

#include "python/native/arrays.hpp"
#include "python/native/texts.hpp"
#include "support/storage/buffer.hpp"
#include "weights/column_sorter.hpp"
#include "weights/row.hpp"

namespace tfidf::python {

enum class ValueType { float64, float32, int64 };

/// The rows of one batch. It serves one thread, and keeps its buffers.
class MatrixBatch {
 public:
  void start(ValueType type);

  /// Appends the cells in column order.
  void add_row(std::span<const Cell> cells, std::span<const BatchTerm> terms);

  /// Starts again, with all the rows that are left.
  const MatrixBatch& gather(Rows& rows, ValueType type);

  /// Copies of the arrays.
  py::tuple to_python() const;

 private:
  friend class Matrix;

  ValueType type_ = ValueType::float64;
  ColumnSorter sorter_;
  Buffer<char> values_;
  Buffer<std::int32_t> indices_;
  Buffer<std::int32_t> offsets_;
};

/// Gathers batches in memory that NumPy then takes over.
class Matrix {
 public:
  explicit Matrix(ValueType type);

  ValueType type() const { return type_; }

  void append(const MatrixBatch& batch);

  /// Call it once.
  py::tuple to_python();

 private:
  ValueType type_;
  GrowingArray values_;
  GrowingArray indices_;
  GrowingArray offsets_;
  std::int64_t cells_ = 0;
};

}  // namespace tfidf::python
