#include "weights/row_batcher.hpp"

namespace tfidf {

const RowBatch& RowBatcher::gather(Rows& rows) {
  offsets_.clear();
  columns_.clear();
  weights_.clear();
  ids_.clear();
  offsets_.push_back(0);
  std::uint64_t first_row = 0;
  const std::span<const BatchTerm> terms = rows.terms();
  while (const Row* row = rows.next()) {
    if (ids_.empty()) first_row = row->index;
    ids_.push_back(row->id.value_or(""));
    std::uint64_t* column = columns_.room(row->cells.size());
    double* weight = weights_.room(row->cells.size());
    for (const ColumnSorter::Entry& entry : sorter_.sort(row->cells, terms)) {
      *column++ = entry.column;
      *weight++ = entry.weight;
    }
    columns_.set_end(column);
    weights_.set_end(weight);
    offsets_.push_back(columns_.size());
  }
  return batch_ = {first_row, offsets_, columns_, weights_, ids_};
}

}  // namespace tfidf
