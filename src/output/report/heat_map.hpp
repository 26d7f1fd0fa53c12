#pragma once

#include "output/report/html_writer.hpp"
#include "output/report/sheet.hpp"

namespace tfidf {

/// A cell links to the table of its group, if the sheet has that.
void put_heat_map(HtmlWriter& html, const Sheet& sheet, const HeatMap& map);

}  // namespace tfidf
