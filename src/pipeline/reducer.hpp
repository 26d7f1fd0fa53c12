#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "counts/batch/spool.hpp"
#include "counts/table/frequencies.hpp"
#include "pipeline/feed.hpp"
#include "support/monitor.hpp"

namespace tfidf {

/// The reduction node: it merges each batch's document frequencies into the global table, and keeps
/// the batch in the spool for the second pass.
///
/// Batches are admitted in input order, which fixes each one's epoch and its place in the spool.
/// They are then reduced in parallel, each locking one shard of the table at a time.
class Reducer {
 public:
  /// One lane's batch between `admit` and `reduce`, and the buffers for reducing it.
  class Reduction {
    friend class Reducer;
    std::mutex mutex_;
    const CountLane* pending_ = nullptr;  ///< null once the batch is reduced
    std::size_t cost_ = 0;
    Spool::Ticket ticket_;
    Buffer<std::uint32_t> slots_;
    Buffer<std::uint64_t> scratch_;
    Buffer<std::uint16_t> spool_scratch_;
  };

  /// Without a spool, only the frequencies are kept.
  Reducer(Monitor& monitor, Frequencies& frequencies, Spool* spool)
      : monitor_(monitor), frequencies_(frequencies), spool_(spool) {}

  /// Sets room aside for a counted batch. Call it in input order. An empty `reduction` is created.
  void admit(const CountLane& lane, std::shared_ptr<Reduction>& reduction);

  /// Thread-safe. It does nothing if the batch has been reduced already.
  void reduce(Reduction& reduction);

 private:
  void start_epoch(std::size_t first_cost);

  Monitor& monitor_;
  Frequencies& frequencies_;
  Spool* spool_;
  std::vector<std::weak_ptr<Reduction>> reductions_;  ///< weak, because lanes come and go
};

}  // namespace tfidf
