// The rows of HashingVectorizer. They go straight from tokens to cells, because hashing a token
// costs less than finding it in a dictionary, and no other document has a say in them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "python/native/matrix.hpp"
#include "text/analyzer.hpp"
#include "weights/weigher.hpp"

namespace tfidf::python {

struct Hashing {
  std::uint32_t columns;
  bool alternate_sign;
  const Weigher& weigher;
  ValueType type;
};

/// It serves one thread, and keeps its buffers.
class HashedRows final : public TermSink {
 public:
  /// Begins a batch. `hashing` outlives it.
  void start(const Hashing& hashing);

  /// A term that is `term_list_mark` and a number stands for a token with that hash.
  void add(std::span<const std::string_view> terms) override;
  void end_row();

  const MatrixBatch& batch() const { return batch_; }

 private:
  std::uint32_t& slot_of(std::uint64_t column);
  void grow_table(std::size_t cells);

  const Hashing* hashing_ = nullptr;
  std::vector<std::uint32_t> table_;  ///< 1 + the cell of each column in the open row, or 0
  Buffer<BatchTerm> terms_;           ///< one for each cell
  Buffer<Cell> cells_;
  Buffer<std::uint32_t*> used_slots_;
  MatrixBatch batch_;
};

}  // namespace tfidf::python
