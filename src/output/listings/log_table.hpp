#pragma once

#include "output/listings/log_overview.hpp"
#include "output/output.hpp"

namespace tfidf {

void write_log_table(const LogOverview& log, const OutputStyle& style, OutputFile& file);

}  // namespace tfidf
