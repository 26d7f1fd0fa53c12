// Parquet is decoded by the `duckdb` program, whose rows are then read as JSON Lines.
#pragma once

#include "input/bytes/input_buffer.hpp"
#include "input/read_plan.hpp"

namespace tfidf {

/// The rows of a Parquet file, as JSON Lines. They may lack the columns that `plan` does not need.
/// `plan` outlives the result. Throws `Error` if there is no `duckdb` on the PATH.
OpenFile parquet_rows(OpenFile parquet, const ReadPlan& plan);

}  // namespace tfidf
