#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "counts/batch/spool.hpp"
#include "counts/table/frequencies.hpp"
#include "pipeline/memory_plan.hpp"
#include "weights/given_columns.hpp"
#include "weights/weighed_batch.hpp"

namespace tfidf {

/// One pass over the spool: it hands out the batches, each with the final frequencies of its terms.
class Replay {
 public:
  /// One lane's batch.
  struct Batch {
    Spool::Ticket ticket;
    std::span<const Entry> entries;
    Buffer<char> scratch;
  };

  /// `given` may be null.
  Replay(const MemoryPlan& plan, Spool& spool, Frequencies& frequencies, const Weigher& weigher,
         const GivenWeights* given);

  /// Takes the next batch, and sets the `Lane::units` that it needs. `alone` says that no other
  /// batch is in flight.
  Cut next(Batch& batch, std::size_t& units, bool alone);

  /// Reads the batch, and starts `rows` on it. Thread-safe.
  void start_rows(Batch& batch, WeighedBatch& rows) const;

 private:
  const MemoryPlan& plan_;
  Spool& spool_;
  Frequencies& frequencies_;
  const Weigher& weigher_;
  const GivenWeights* given_;
  std::optional<Spool::Ticket> next_;
  std::optional<std::uint64_t> epoch_;
  std::span<const Entry> entries_;
};

}  // namespace tfidf
