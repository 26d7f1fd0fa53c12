#include "output/report/group_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "output/cells/counted.hpp"
#include "output/output.hpp"

namespace tfidf {
namespace {

using SheetKind = ListingColumn::Kind;

std::string spell_score(double score, double largest, int precision) {
  constexpr double smallest_plain = 1e-5;
  constexpr double largest_plain = 1e15;
  if (precision == full_precision) return fmt::format("{}", score);
  if (largest < smallest_plain || largest > largest_plain) {
    return fmt::format("{:.{}g}", score, precision);
  }
  const int whole_digits = static_cast<int>(std::floor(std::log10(largest) + 1e-9)) + 1;
  return fmt::format("{:.{}f}", score, std::max(precision - whole_digits, 0));
}

class GroupTable {
 public:
  GroupTable(HtmlWriter& html, const Sheet& sheet, const SheetGroup& group, int precision)
      : html_(html),
        sheet_(sheet),
        group_(group),
        bars_(sheet.presentation.bars),
        precision_(precision),
        largest_(sheet.columns.size()) {
    for (std::size_t column = 0; column < largest_.size(); ++column) {
      if (!sheet.presentation.is_in_heading(column)) shown_.push_back(column);
      for (const SheetRow& row : group.rows) {
        largest_[column] = std::max(largest_[column], std::abs(row[column].number.value_or(0)));
      }
    }
    for (const std::size_t column : bars_) full_bar_ = std::max(full_bar_, largest_[column]);
    full_bar_ = sheet.presentation.full_bar.value_or(full_bar_);
  }

  void put() {
    html_.put("<table>\n<thead><tr>");
    for (const std::size_t column : shown_) {
      html_.put(R"(<th class="{}">{}</th>)", class_of(column), label_of(column));
      if (has_bar_after(column)) html_.put(R"(<td class="bar"></td>)");
    }
    html_.put("</tr></thead>\n<tbody>\n");
    for (const SheetRow& row : group_.rows) {
      html_.put("<tr>");
      for (const std::size_t column : shown_) {
        put_cell(row[column], column);
        if (has_bar_after(column)) put_bars(row);
      }
      html_.put("</tr>\n");
    }
    html_.put("</tbody>\n</table>\n");
  }

 private:
  bool has_bar_after(std::size_t column) const { return !bars_.empty() && column == bars_.back(); }

  /// With spaces, a label can wrap to the width of its figures.
  std::string label_of(std::size_t column) const {
    std::string label = sheet_.columns[column].name;
    if (sheet_.columns[column].kind == SheetKind::integer) std::ranges::replace(label, '_', ' ');
    return label;
  }

  std::string_view class_of(std::size_t column) const {
    if (bars_.size() > 1 && column == bars_.front()) return "number before";
    if (bars_.size() > 1 && column == bars_.back()) return "number after";
    switch (sheet_.columns[column].kind) {
      case SheetKind::document:
        return "doc";
      case SheetKind::name:
        return "name";
      case SheetKind::text:
        return "text";
      default:
        return has_bar_after(column) ? "number" : "number minor";
    }
  }

  void put_cell(const SheetCell& cell, std::size_t column) {
    // A narrow screen has no header, so each cell shows its own label there.
    html_.put(R"(<td class="{}" data-label="{}">)", class_of(column), label_of(column));
    if (!cell.examples.empty()) {
      put_with_examples(cell);
    } else if (!cell.number) {
      html_.put_passage(cell.passage);
    } else if (cell.passage.text.empty()) {
      html_.put("{}", spell_score(*cell.number, largest_[column], precision_));
    } else {
      html_.put("{}", cell.passage.text);
    }
    html_.put("</td>");
  }

  void put_with_examples(const SheetCell& cell) {
    html_.put("<details><summary>");
    html_.put_passage(cell.passage);
    html_.put("</summary><div>");
    for (const Passage& example : cell.examples) {
      html_.put("<p>");
      html_.put_passage(example);
      html_.put("</p>");
    }
    html_.put("</div></details>");
  }

  void put_bars(const SheetRow& row) {
    constexpr double least_percent = 1.5;
    const std::size_t height = 100 / bars_.size();
    html_.put(R"(<td class="bar"><svg aria-hidden="true">)");
    for (std::size_t index = 0; index < bars_.size(); ++index) {
      const double value = row[bars_[index]].number.value_or(0);
      if (value <= 0) continue;
      html_.put(R"(<rect class="{}" y="{}%" width="{:.1f}%" height="{}%" rx="2"/>)",
                index + 1 < bars_.size() ? "before" : "after", index * height,
                std::clamp(value / full_bar_ * 100, least_percent, 100.0), height);
    }
    html_.put("</svg></td>");
  }

  HtmlWriter& html_;
  const Sheet& sheet_;
  const SheetGroup& group_;
  const std::vector<std::size_t>& bars_;
  int precision_;
  std::vector<std::size_t> shown_;  ///< the columns that the heading does not stand for
  std::vector<double> largest_;     ///< of each column
  double full_bar_ = 0;
};

void put_group_heading(HtmlWriter& html, const SheetGroup& group) {
  html.put("<header><h2>");
  html.put_passage({group.heading.title});
  html.put(R"(</h2> <p class="note">)");
  html.put_passage({group.heading.note});
  html.put("</p>");
  if (!group.heading.text.text.empty()) {
    html.put(R"( <p class="text">)");
    html.put_passage(group.heading.text);
    html.put("</p>");
  }
  html.put("</header>\n");
}

}  // namespace

void put_group_tables(HtmlWriter& html, const Sheet& sheet, int precision) {
  const Presentation& presentation = sheet.presentation;
  const bool has_text =
      std::ranges::count(sheet.columns, SheetKind::text, &ListingColumn::kind) > 0;
  html.put("<div class=\"{}{}\">\n",
           has_text                    ? "texts"
           : presentation.is_grouped() ? "cards"
                                       : "figures",
           presentation.is_log ? " log" : "");
  for (std::size_t index = 0; index < sheet.groups.size(); ++index) {
    const SheetGroup& group = sheet.groups[index];
    html.put("<section id=\"g{}\">\n", index);
    if (presentation.is_grouped()) put_group_heading(html, group);
    GroupTable(html, sheet, group, precision).put();
    if (const std::uint64_t rest = group.all_rows - group.rows.size(); rest > 0) {
      html.put("<p class=\"more\">{} more left out</p>\n", with_commas(rest));
    }
    html.put("</section>\n");
  }
  html.put("</div>\n");
}

}  // namespace tfidf
