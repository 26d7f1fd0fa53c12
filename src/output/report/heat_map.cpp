#include "output/report/heat_map.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "output/cells/counted.hpp"

namespace tfidf {
namespace {

constexpr std::size_t most_heat_lines = 40;
constexpr std::size_t most_ticks = 24;

struct HeatLine {
  const Passage* name = nullptr;
  std::vector<std::pair<std::size_t, double>> cells;  ///< each group's index and value
  std::size_t best_place = SIZE_MAX;                  ///< among the rows of any group, from 0
  double peak = 0;
  std::size_t peak_group = 0;
};

/// Chooses the names that get a line in the map. Every group's first name is chosen before any
/// group's second, so that one group with high values cannot take all the lines. The lines are then
/// sorted by the group in which they peak, so that events read from top to bottom.
std::vector<HeatLine> leading_lines(const Sheet& sheet, std::size_t name_column) {
  std::map<std::string_view, HeatLine> by_name;
  for (std::size_t group = 0; group < sheet.groups.size(); ++group) {
    const std::vector<SheetRow>& rows = sheet.groups[group].rows;
    for (std::size_t place = 0; place < rows.size(); ++place) {
      const Passage& name = rows[place][name_column].passage;
      const double value = rows[place][sheet.presentation.bars.front()].number.value_or(0);
      HeatLine& line = by_name[name.text];
      line.name = &name;
      line.cells.emplace_back(group, value);
      line.best_place = std::min(line.best_place, place);
      if (value > line.peak) std::tie(line.peak, line.peak_group) = std::pair(value, group);
    }
  }
  std::vector<HeatLine> lines;
  lines.reserve(by_name.size());
  for (auto& [name, line] : by_name) lines.push_back(std::move(line));
  std::ranges::stable_sort(
      lines, {}, [](const HeatLine& line) { return std::pair(line.best_place, -line.peak); });
  lines.resize(std::min(lines.size(), most_heat_lines));
  std::ranges::stable_sort(
      lines, {}, [](const HeatLine& line) { return std::pair(line.peak_group, -line.peak); });
  return lines;
}

/// Places are percentages, so that the map fits any screen and its labels keep their size.
void put_ticks(HtmlWriter& html, const Sheet& sheet, double cell_width) {
  const std::size_t step = (sheet.groups.size() + most_ticks - 1) / most_ticks;
  html.put(R"(<div class="axis"><span></span><svg class="{}">)",
           sheet.groups.size() > most_ticks / 2 ? "crowded" : "");
  for (std::size_t group = 0; group < sheet.groups.size(); group += step) {
    html.put(
        R"svg(<svg x="{:.3f}%" y="100%"><path d="M0 0v-4"/><text transform="translate(2 -7) rotate(-50)">{}</text></svg>)svg",
        (static_cast<double>(group) + 0.5) * cell_width, sheet.groups[group].heading.tick);
  }
  html.put("</svg></div>\n");
}

}  // namespace

void put_heat_map(HtmlWriter& html, const Sheet& sheet, std::size_t name_column) {
  if (sheet.groups.size() < 2) return;
  const std::vector<HeatLine> lines = leading_lines(sheet, name_column);
  const double hottest = std::ranges::max(lines, {}, &HeatLine::peak).peak;
  if (hottest <= 0) return;
  const double cell_width = 100.0 / static_cast<double>(sheet.groups.size());
  const std::string_view value_name = sheet.columns[sheet.presentation.bars.front()].name;

  html.put("<figure class=\"heat\">\n");
  put_ticks(html, sheet, cell_width);
  for (const HeatLine& line : lines) {
    html.put(R"(<div class="line"><span>)");
    html.put_passage(*line.name);
    html.put("</span><svg>");
    for (const auto& [group, value] : line.cells) {
      // The square root keeps small values visible beside one that is far larger.
      const double strength = 0.15 + 0.85 * std::sqrt(std::max(value, 0.0) / hottest);
      html.put(R"(<a href="#g{}" tabindex="-1"><rect x="{:.3f}%" width="{:.3f}%" height="100%" )",
               group, static_cast<double>(group) * cell_width, cell_width);
      html.put(R"(fill-opacity="{:.2f}"><title>{}: {} {:.4g}</title></rect></a>)", strength,
               sheet.groups[group].heading.title, value_name, value);
    }
    html.put("</svg></div>\n");
  }
  html.put(
      "<figcaption>The {0} that lead, in the order of their peaks. A cell is filled where the {1} "
      "lists that {2} below, and a stronger colour is a higher {3}. A {1} that lists nothing has "
      "no column.</figcaption>\n</figure>\n",
      counted(lines.size(), sheet.columns[name_column].name), sheet.presentation.group_noun,
      sheet.columns[name_column].name, value_name);
}

}  // namespace tfidf
