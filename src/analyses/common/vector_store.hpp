#pragma once

#include <functional>
#include <memory>
#include <span>

#include "pipeline/corpus.hpp"
#include "support/storage/spill_list.hpp"

namespace tfidf {

/// Scales the weights of a row to length 1, and packs them as an analysis wants to read them. Each
/// lane has its own.
class VectorPacker {
 public:
  virtual ~VectorPacker() = default;
  virtual void start_batch(std::span<const BatchTerm> terms) = 0;
  /// Appends nothing for a row that has no vector.
  virtual void pack(const Row& row, Buffer<char>& out) = 0;
};

/// Every document's unit vector, weighed once for an analysis that reads it many times. Both lists
/// are indexed by row.
struct VectorStore {
  /// Replays the corpus. `for_documents` is 0 for an analysis that needs no `documents`.
  VectorStore(Job& job, Corpus& corpus, Budget for_vectors, Budget for_documents,
              const std::function<std::unique_ptr<VectorPacker>()>& make_packer);

  SpillList vectors;
  SpillList documents;  ///< each is a `ShownDocument`, or empty for a blank one
};

}  // namespace tfidf
