#pragma once

#include "output/cells/escaper.hpp"
#include "output/output.hpp"

namespace tfidf {

/// Writes a line of TSV, CSV or JSON for each row. Only CSV has a header.
void write_listing_as_lines(Escaping syntax, const Listing& listing, const OutputStyle& style,
                            OutputFile& file);

template <Escaping syntax>
void write_listing_as(const Listing& listing, const OutputStyle& style, OutputFile& file) {
  write_listing_as_lines(syntax, listing, style, file);
}

}  // namespace tfidf
