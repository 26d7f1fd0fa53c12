#pragma once

#include <cstdint>
#include <string_view>

#include "support/storage/buffer.hpp"
#include "tfidf/matrix.hpp"
#include "weights/column_sorter.hpp"
#include "weights/row.hpp"

namespace tfidf {

/// Collects rows in compressed sparse row form. It is for one thread at a time, and reuses its
/// buffers.
class RowBatcher {
 public:
  /// Takes all the rows that are left. The result is valid until the next call.
  const RowBatch& gather(Rows& rows);

  const RowBatch& batch() const { return batch_; }

 private:
  ColumnSorter sorter_;
  Buffer<std::uint64_t> offsets_;
  Buffer<std::uint64_t> columns_;
  Buffer<double> weights_;
  Buffer<std::string_view> ids_;
  RowBatch batch_;
};

}  // namespace tfidf
