#pragma once

#include "counts/batch/spool.hpp"
#include "counts/table/frequencies.hpp"
#include "pipeline/feed.hpp"

namespace tfidf {

/// The first pass: counts all documents into `frequencies`, and keeps them in `spool` if given.
void run_count_pass(const Task& task, const MemoryPlan& plan, Feed& feed, Frequencies& frequencies,
                    Spool* spool);

}  // namespace tfidf
