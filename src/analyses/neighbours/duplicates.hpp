#pragma once

#include <cstdint>

#include "analyses/neighbours/dedupe.hpp"
#include "analyses/neighbours/pair_runs.hpp"
#include "analyses/neighbours/vectors/vector_corpus.hpp"

namespace tfidf::neighbours {

/// A kept document, and how many it stands for.
struct Repeated {
  DocumentRef document;
  std::uint64_t repeats;
};

/// Joins the verdicts of `dedupe` with the documents that they are about.
struct Duplicates {
  const Job& job;
  const VectorCorpus& corpus;
  const PairRuns& dropped;      ///< each with the document that it repeats
  const SpillBuffer& repeated;  ///< a `Repeated` for each kept document with repeats, in order

  void for_each_kept(const Visitor<Parts<KeptDocument>>& visit) const;
  void for_each_assignment(const Visitor<DuplicateAssignment>& visit) const;
};

}  // namespace tfidf::neighbours
