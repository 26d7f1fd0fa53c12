#pragma once

#include "output/report/html_writer.hpp"
#include "output/report/sheet.hpp"

namespace tfidf {

/// Writes each group as a section with a table, whose id is `g` and the group's index. The largest
/// score of a group gets `precision` digits, and the others as many decimals as that one.
void put_group_tables(HtmlWriter& html, const Sheet& sheet, int precision);

}  // namespace tfidf
