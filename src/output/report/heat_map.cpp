#include "output/report/heat_map.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <string_view>

#include "output/cells/counted.hpp"

namespace tfidf {
namespace {

constexpr std::size_t most_ticks = 24;

double share_of(const HeatMap& map, const HeatMap::Line& line, std::size_t column) {
  return static_cast<double>(line.counts[column]) / static_cast<double>(map.columns[column].size);
}

double highest_share(const HeatMap& map) {
  double highest = 0;
  for (const HeatMap::Line& line : map.lines) {
    for (std::size_t column = 0; column < map.columns.size(); ++column)
      highest = std::max(highest, share_of(map, line, column));
  }
  return highest;
}

/// Places are percentages, so that the map fits any screen and its labels keep their size.
void put_ticks(HtmlWriter& html, const HeatMap& map, double cell_width) {
  const std::size_t step = (map.columns.size() + most_ticks - 1) / most_ticks;
  html.put(R"(<div class="axis"><span></span><svg class="{}">)",
           map.columns.size() > most_ticks / 2 ? "crowded" : "");
  for (std::size_t column = 0; column < map.columns.size(); column += step) {
    html.put(
        R"svg(<svg x="{:.3f}%" y="100%"><path d="M0 0v-4"/><text transform="translate(2 -7) rotate(-50)">{}</text></svg>)svg",
        (static_cast<double>(column) + 0.5) * cell_width, map.columns[column].tick);
  }
  html.put("</svg></div>\n");
}

}  // namespace

void put_heat_map(HtmlWriter& html, const Sheet& sheet, const HeatMap& map) {
  if (map.columns.size() < 2 || map.lines.empty()) return;
  const double hottest = highest_share(map);
  const double cell_width = 100.0 / static_cast<double>(map.columns.size());
  std::map<std::string_view, std::size_t> tables;
  for (std::size_t group = 0; group < sheet.groups.size(); ++group) {
    tables.emplace(sheet.groups[group].heading.title, group);
  }

  html.put("<figure class=\"heat\">\n");
  put_ticks(html, map, cell_width);
  for (const HeatMap::Line& line : map.lines) {
    html.put(R"(<div class="line"><span>)");
    html.put_passage(line.term);
    html.put("</span><svg>");
    for (std::size_t index = 0; index < map.columns.size(); ++index) {
      if (line.counts[index] == 0) continue;
      const HeatMap::Column& column = map.columns[index];
      const double share = share_of(map, line, index);
      const auto table = tables.find(column.title);
      if (table != tables.end()) html.put(R"(<a href="#g{}" tabindex="-1">)", table->second);
      // The square root keeps small shares visible beside one that is far larger.
      html.put(R"(<rect x="{:.3f}%" width="{:.3f}%" height="100%" fill-opacity="{:.2f}">)",
               static_cast<double>(index) * cell_width, cell_width,
               0.04 + 0.96 * std::sqrt(share / hottest));
      html.put("<title>{}: {:.3g}%, {} of {}</title></rect>", column.title, 100 * share,
               with_commas(line.counts[index]), with_commas(column.size));
      if (table != tables.end()) html.put("</a>");
    }
    html.put("</svg></div>\n");
  }
  const Presentation& presentation = sheet.presentation;
  html.put(
      "<figcaption>The {0} that lead, in the order of their peaks. A stronger colour is a larger "
      "share of the {1}’s {2}s, up to {3:.3g}%, and a blank cell means none. A {1} with no {2} has "
      "no column.",
      counted(map.lines.size(), "term"), presentation.group_noun, presentation.input_noun,
      100 * hottest);
  if (map.groups_per_column > 1) {
    html.put(" Each column adds up {}.", counted(map.groups_per_column, presentation.group_noun));
  }
  html.put("</figcaption>\n</figure>\n");
}

}  // namespace tfidf
