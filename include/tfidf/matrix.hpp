// Weights as a sparse matrix: what a column is, and how rows are handed over.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace tfidf {

/// The term of one column.
struct VocabularyEntry {
  std::string_view term;
  std::uint64_t df = 0;     ///< the number of documents that hold it
  std::uint64_t total = 0;  ///< its count in all of them
  double idf = 0;
};

/// Consecutive rows in compressed sparse row (CSR) form. Row `i` has the columns and weights from
/// `offsets[i]` up to `offsets[i + 1]`, by ascending column. A blank document has an empty row.
struct RowBatch {
  std::uint64_t first_row = 0;  ///< the number of rows before this batch
  std::span<const std::uint64_t> offsets;
  std::span<const std::uint64_t> columns;
  std::span<const double> weights;
  std::span<const std::string_view> ids;  ///< each row's id field, path or group, or else empty

  std::size_t size() const { return ids.size(); }
};

/// What a weight is made of. It is `tf` times `idf`, divided by the row's norm if there is one.
struct WeightFactors {
  std::uint64_t count = 0;  ///< the term's occurrences in the document
  std::uint64_t df = 0;     ///< 0 for a term that a model lacks
  double tf = 0;
  double idf = 0;
};

}  // namespace tfidf
