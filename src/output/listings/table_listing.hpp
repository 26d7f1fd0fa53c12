#pragma once

#include "output/output.hpp"

namespace tfidf {

/// Walks the rows twice: to measure the columns, and to print them.
void write_listing_as_table(const Listing& listing, const OutputStyle& style, OutputFile& file);

}  // namespace tfidf
