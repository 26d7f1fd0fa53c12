#pragma once

#include "output/output.hpp"
#include "output/report/sheet.hpp"

namespace tfidf {

/// Writes the whole report: one HTML file that loads nothing.
void write_report_page(const Sheet& sheet, const OutputStyle& style, OutputFile& file);

}  // namespace tfidf
