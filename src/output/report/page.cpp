#include "output/report/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "output/cells/counted.hpp"
#include "output/report/group_tables.hpp"
#include "output/report/heat_map.hpp"
#include "output/report/page_frame.hpp"
#include "output/run_description.hpp"

namespace tfidf {
namespace {

template <class Test>
bool any_passage(const Sheet& sheet, Test test) {
  return std::ranges::any_of(sheet.groups, [&](const SheetGroup& group) {
    return test(group.heading.text) || std::ranges::any_of(group.rows, [&](const SheetRow& row) {
             return std::ranges::any_of(row, test, &SheetCell::passage);
           });
  });
}

std::string result_summary(const Sheet& sheet) {
  const Presentation& presentation = sheet.presentation;
  std::string summary = counted(sheet.all_rows, presentation.row_noun);
  if (!presentation.is_grouped() || presentation.group_noun.empty() || sheet.all_groups < 2)
    return summary;
  return fmt::format("{} for {}", summary, counted(sheet.all_groups, presentation.group_noun));
}

/// Empty if the report holds the whole result.
std::string what_is_left_out(const Sheet& sheet) {
  const Presentation& presentation = sheet.presentation;
  const auto choice = [&](std::uint64_t shown, std::uint64_t all, std::string_view noun) {
    if (!presentation.rank_by) {
      return fmt::format("This page has only the first {} of the {}. ", with_commas(shown),
                         counted(all, noun));
    }
    return fmt::format("This page has only the top {} of the {}, by {}. ", with_commas(shown),
                       counted(all, noun), sheet.columns[*presentation.rank_by].name);
  };
  std::string note;
  if (sheet.groups.size() < sheet.all_groups) {
    note += choice(sheet.groups.size(), sheet.all_groups, presentation.group_noun);
  }
  const auto cut = std::ranges::find_if(
      sheet.groups, [](const SheetGroup& group) { return group.rows.size() < group.all_rows; });
  if (cut != sheet.groups.end()) {
    note += presentation.is_grouped()
                ? fmt::format("Each list stops after {}. ",
                              counted(cut->rows.size(), presentation.row_noun))
                : choice(cut->rows.size(), sheet.all_rows, presentation.row_noun);
  }
  if (any_passage(sheet, [](const Passage& passage) { return passage.is_cut; })) {
    note += fmt::format("Of a long text, {} characters are shown. ",
                        with_commas(sheet.cell_characters));
  }
  return note.empty() ? note : note + "Output as CSV holds everything.";
}

void put_introduction(HtmlWriter& html, const Sheet& sheet, const RunDescription* run) {
  const Presentation& presentation = sheet.presentation;
  put_page_start(html, presentation.title, presentation.explanation, run);
  if (run != nullptr) {
    put_fact(html, "Input", "",
             fmt::format("{} ({})", run->input,
                         counted(run->monitor.documents, presentation.input_noun)));
    put_fact(html, "Command", "code", run->command);
    put_fact(html, "Stop words", "", run->monitor.stop_word_languages);
  }
  put_fact(html, "Formula", "", presentation.formula);
  put_fact(html, "Result", "", result_summary(sheet));
  put_fact(html, "Left out", "left-out", what_is_left_out(sheet));
  html.put("</dl>\n</header>\n");
}

}  // namespace

void write_report_page(const Sheet& sheet, const OutputStyle& style, OutputFile& file) {
  const Presentation& presentation = sheet.presentation;
  Channel channel(file);
  Sink sink(channel);
  HtmlWriter html(
      sink, any_passage(sheet, [](const Passage& passage) { return has_kana(passage.text); }));
  put_introduction(html, sheet, style.run);
  html.put("<main>\n");
  if (sheet.groups.empty()) {
    html.put("<p class=\"nothing\">There is nothing to list.</p>\n");
  } else {
    put_filter(html);
    if (presentation.heat_map) put_heat_map(html, sheet, presentation.heat_map());
    put_group_tables(html, sheet, style.precision);
  }
  put_page_end(html, !sheet.groups.empty());
  sink.flush();
}

}  // namespace tfidf
