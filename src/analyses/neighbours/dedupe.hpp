// One document for each set of near-duplicates. docs/similar.md gives the method.
#pragma once

#include <cstdint>
#include <functional>

#include "analyses/common/shown_document.hpp"
#include "pipeline/job.hpp"
#include "support/walk.hpp"

namespace tfidf {

struct KeptDocument {
  ShownDocument document;
  std::uint64_t repeats;  ///< the documents that it stands for, itself included
};

struct DuplicateAssignment {
  ShownDocument document;
  ShownDocument kept;  ///< the document itself, if it was kept
};

/// Both are in input order, and leave out blank documents.
struct Deduplicated {
  Walk<Parts<KeptDocument>> kept;
  Walk<DuplicateAssignment> assignments;
};

/// In input order, drops each document that shares a term with a kept one and reaches `min_score`
/// with it, as a repeat of the earliest such. The result is valid only during `report`.
void deduplicate(Job& job, Reading reading, double min_score,
                 const std::function<void(const Deduplicated&)>& report);

}  // namespace tfidf
