#pragma once

#include "counts/batch/spool.hpp"
#include "counts/table/frequencies.hpp"
#include "pipeline/text_input.hpp"
#include "weights/weigher.hpp"

namespace tfidf {

/// The second pass: replays the spool, and gives its rows to a writer that has begun.
void run_weigh_pass(const Task& task, const TextInput& input, Spool& spool,
                    Frequencies& frequencies, const Weigher& weigher, RowWriter& writer);

}  // namespace tfidf
