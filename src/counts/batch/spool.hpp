#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "counts/batch/counted_batch.hpp"
#include "support/storage/spill_buffer.hpp"

namespace tfidf {

/// Keeps counted batches for the second pass, since stdin cannot be read twice. It holds no terms,
/// only the slot that each has in its epoch. A document takes about 9 bytes and its id, and 3 to 9
/// bytes for each of its distinct terms.
class Spool {
 public:
  /// Says where a batch lies. It is also the start of the batch's bytes.
  struct Ticket {
    BatchPlace place;
    std::uint64_t epoch = 0;
    std::uint64_t offset = 0;
    std::uint64_t end = 0;
    std::uint64_t large_counts = 0;
    std::uint64_t documents = 0;
    std::uint64_t terms = 0;
    std::uint64_t cells = 0;
    std::uint64_t file_name_size = 0;
  };

  struct Contents {
    CountedBatch batch;
    std::span<const std::uint32_t> slots;  ///< by term id
  };

  Spool(Budget memory, TempSpace& temp) : bytes_(memory, temp) {}

  /// Gives a batch the next place. Blocks come back in the order of these calls.
  Ticket reserve(const CountedBatch& batch, std::size_t terms, const BatchPlace& place,
                 std::uint32_t epoch);

  /// Thread-safe. The batch's ids must be wide.
  void write(const Ticket& ticket, const Contents& contents, Buffer<std::uint16_t>& scratch);

  /// The ticket after `previous`, or the first; nothing after the last. One thread at a time.
  std::optional<Ticket> next(const std::optional<Ticket>& previous);

  /// Thread-safe. The contents may lie in `scratch`.
  Contents read(const Ticket& ticket, Buffer<char>& scratch) const;

  std::size_t memory() const { return bytes_.memory(); }

 private:
  SpillBuffer bytes_;
  Buffer<char> ticket_scratch_;
};

}  // namespace tfidf
