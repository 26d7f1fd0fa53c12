#pragma once

#include "output/listings/log_overview.hpp"
#include "output/output.hpp"

namespace tfidf {

/// The report of `patterns` and `diff`: a timeline by level, and kinds that open to their details.
void write_log_page(const LogOverview& log, const OutputStyle& style, OutputFile& file);

}  // namespace tfidf
