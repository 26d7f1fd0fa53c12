// Decides which documents `dedupe` keeps, and which document each of the others repeats.
#pragma once

#include <cstdint>

#include "analyses/neighbours/vectors/vector_corpus.hpp"
#include "support/storage/spill_array.hpp"

namespace tfidf::neighbours {

/// What became of a document. All zeros is one that is kept and has no repeats.
struct Fate {
  std::uint64_t is_dropped : 1;
  std::uint64_t value : 63;  ///< if dropped, the row that it repeats; else how many repeat it
};

/// Fills the empty `fates` with one for each row of the corpus.
void decide_fates(Job& job, const VectorCorpus& corpus, double threshold, SpillArray<Fate>& fates);

}  // namespace tfidf::neighbours
