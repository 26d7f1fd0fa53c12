// From rows of counts to rows of a matrix. Python decides the columns and the idf, because
// scikit-learn's users may set both, and NumPy's sort decides the ties at max_features.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "options/word_list.hpp"
#include "python/native/matrix.hpp"
#include "weights/row_writer.hpp"

namespace tfidf::python {

/// The column of each counted term, by the term's rank in byte order; negative if it has none.
using ColumnsByRank = std::vector<std::int32_t>;

struct Columns {
  std::variant<ColumnsByRank, WordList> terms;  ///< a list is in column order
  std::size_t count;
};

/// All that it refers to can be read without the GIL.
struct Weighing {
  const Columns& columns;
  const Weigher& weigher;
  std::variant<std::monostate, std::span<const double>, std::span<const float>> idf;
  ValueType type;
};

/// It serves one thread, and keeps its buffers.
class VocabularyRows {
 public:
  const MatrixBatch& weigh(Rows& counts, const Weighing& weighing);
  const MatrixBatch& batch() const { return batch_; }

 private:
  void place_terms(std::span<const BatchTerm> counted, const Weighing& weighing);

  Buffer<BatchTerm> terms_;
  Buffer<Cell> cells_;
  MatrixBatch batch_;
};

class MatrixWriter final : public RowWriter {
 public:
  explicit MatrixWriter(const Weighing& weighing) : weighing_(weighing), matrix_(weighing.type) {}

  std::unique_ptr<RowLane> make_lane() override;
  Matrix& matrix() { return matrix_; }

 private:
  class Gatherer;

  const Weighing& weighing_;
  Matrix matrix_;
};

}  // namespace tfidf::python
