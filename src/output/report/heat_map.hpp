#pragma once

#include <cstddef>

#include "output/report/html_writer.hpp"
#include "output/report/sheet.hpp"

namespace tfidf {

/// Draws the values of the sheet's bars, with a column for each group and a line for each of the
/// leading names in `name_column`. A cell links to its group's table.
void put_heat_map(HtmlWriter& html, const Sheet& sheet, std::size_t name_column);

}  // namespace tfidf
