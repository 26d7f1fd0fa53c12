#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "counts/batch/counted_batch.hpp"
#include "support/storage/buffer.hpp"
#include "weights/row.hpp"
#include "weights/weigher.hpp"

namespace tfidf {

/// Weighs a batch's documents as a writer asks for them, a *strip* of a few rows at a time, so that
/// each row is still in the cache when it is formatted.
class WeighedBatch final : public Rows {
 public:
  /// Gives the df of a term of the batch.
  using DfOfTerm = std::function<std::uint64_t(std::uint32_t id)>;

  /// Starts on a batch. The caller fills in the terms that this returns, by id, before `next`. Only
  /// `explain` needs `df_of`.
  std::span<BatchTerm> start(const CountedBatch& batch, const BatchPlace& place,
                             std::size_t term_count, const Weigher& weigher, DfOfTerm df_of = {});

  std::span<const BatchTerm> terms() const override { return terms_; }
  const Row* next() override;
  void put_back() override { repeat_ = true; }
  void explain() override;

  /// The cells of all rows given so far.
  std::uint64_t cell_count() const { return cell_count_; }

 private:
  void weigh_strip();
  template <class Id>
  void unpack(std::span<const Id> batch_ids, std::uint32_t begin, std::uint32_t end);
  void leave_out_dropped_terms();

  CountedBatch batch_;
  BatchPlace place_;
  const Weigher* weigher_ = nullptr;
  Buffer<BatchTerm> terms_;

  std::size_t document_ = 0;
  const std::uint64_t* next_large_count_ = nullptr;
  Unpacker payloads_;
  std::uint64_t cell_count_ = 0;
  bool has_dropped_terms_ = false;

  Buffer<Cell> cells_;
  std::array<std::span<Cell>, Weigher::rows_at_once> strip_rows_;
  std::span<std::span<Cell>> strip_;  ///< the rows that are weighed and not yet given

  Row row_;
  bool repeat_ = false;

  // These are only for `explain`.
  DfOfTerm df_of_;
  std::uint32_t cells_read_ = 0;         ///< of the batch
  std::size_t large_counts_read_ = 0;    ///< those among these cells
  Buffer<std::uint64_t> latest_counts_;  ///< each term's count in its latest cell
  Buffer<WeightFactors> factors_;
};

}  // namespace tfidf
