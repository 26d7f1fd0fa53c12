#include "output/report/log_page.hpp"

#include <algorithm>
#include <numeric>
#include <string>

#include "output/cells/counted.hpp"
#include "output/report/page_frame.hpp"
#include "output/run_description.hpp"

namespace tfidf {
namespace {

std::string_view level_class(Severity severity) {
  return severity == Severity::none ? "none" : name_of(severity);
}

/// Each chart has its own scale, so that a few errors show beside many requests.
void put_rate_chart(HtmlWriter& html, const RateChart& chart) {
  constexpr std::uint64_t height = 20;
  constexpr std::uint64_t lowest = 2;
  const auto largest = static_cast<double>(std::ranges::max(chart));
  html.put(R"(<svg viewBox="0 0 {} {}" preserveAspectRatio="none" aria-hidden="true"><path d=")",
           chart.size(), height);
  for (std::size_t part = 0; part < chart.size(); ++part) {
    if (chart[part] == 0) continue;
    const auto bar =
        static_cast<std::uint64_t>(static_cast<double>(chart[part]) / largest * height);
    html.put("M{} {}v-{}h.9V{}z", part, height, std::max(bar, lowest), height);
  }
  html.put("\"/></svg>");
}

void put_timeline(HtmlWriter& html, const LogOverview& log) {
  if (log.axis.empty()) return;
  html.put("<figure class=\"timeline\">\n");
  for (std::size_t index = severity_count; index-- > 0;) {
    const RateChart& chart = log.timeline[index];
    const std::uint64_t total = std::reduce(chart.begin(), chart.end());
    if (total == 0) continue;
    const auto severity = static_cast<Severity>(index);
    html.put(R"(<div class="{}"><span><b class="level">{}</b> {}</span>)", level_class(severity),
             severity == Severity::none ? "no level" : name_of(severity), with_commas(total));
    put_rate_chart(html, chart);
    html.put("</div>\n");
  }
  html.put(R"(<div><span></span><p class="ticks">)");
  for (const std::string& tick : log.axis) html.put("<span>{}</span>", tick);
  html.put("</p></div>\n<figcaption>Records of each level. Each chart has its own scale.");
  if (log.uncharted > 0)
    html.put(" Not charted: {} with no time.", counted(log.uncharted, "record"));
  html.put("</figcaption>\n</figure>\n");
}

void put_kind_details(HtmlWriter& html, const LogOverview& log, const ShownKind& kind) {
  html.put(R"(<p class="note">Line <bdi>{}</bdi>)", kind.line);
  if (!kind.first.empty()) html.put(" · first at {}", kind.first);
  if (kind.last != kind.first) html.put(" · last at {}", kind.last);
  for (std::size_t index = 0; index < kind.fields.size(); ++index) {
    html.put(" · <bdi>{}</bdi>: <bdi>{}</bdi>", log.field_names[index], kind.fields[index]);
  }
  html.put("</p><pre>");
  html.put_passage(kind.example);
  html.put("</pre><div class=\"variables\">");
  for (const ShownVariable& variable : kind.variables) {
    html.put("<div><h3><bdi>{}</bdi></h3>", variable.label);
    for (const auto& [text, count] : variable.values) {
      html.put("<p><span>{}</span><bdi>{}</bdi></p>", with_commas(count), text);
    }
    html.put("</div>");
  }
  html.put("</div>");
}

void put_kind_row(HtmlWriter& html, const LogOverview& log, const ShownKind& kind) {
  html.put(R"(<tr class="{}{}">)", level_class(kind.severity),
           kind.continues_block ? " joined" : "");
  html.put(R"(<td class="level">{}</td>)", name_of(kind.severity));
  if (log.compares()) {
    html.put(R"(<td class="number minor" data-label="old">{}</td>)", with_commas(kind.old_count));
  } else {
    html.put(R"(<td class="number minor" data-label="pattern">{}</td>)", kind.pattern);
  }
  html.put(R"(<td class="number" data-label="{}">{}</td><td class="bar">)",
           log.compares() ? "new" : "count", with_commas(kind.count));
  put_rate_chart(html, kind.chart);
  html.put(R"(</td><td class="doc" data-label="line"><bdi>{}</bdi></td>)", kind.line);
  html.put(R"(<td class="text"><details><summary>)");
  for (std::size_t part = 0; part < kind.text.size(); ++part) {
    if (part > 0) html.put("<br>");
    html.put_passage(kind.text[part]);
  }
  html.put("</summary>");
  put_kind_details(html, log, kind);
  html.put("</details></td></tr>\n");
}

void put_kind_section(HtmlWriter& html, const LogOverview& log, const KindSection& section) {
  html.put("<section>\n");
  if (!section.title.empty()) {
    html.put("<header><h2>{}</h2><p class=\"note\">{}</p></header>\n", section.title, section.note);
  }
  if (!section.kinds.empty()) {
    html.put(
        R"(<table><thead><tr><th>level</th><th class="number">{}</th><th class="number">{}</th>)"
        "<th>rate</th><th>line</th><th>text</th></tr></thead>\n<tbody>\n",
        log.compares() ? "old" : "pattern", log.compares() ? "new" : "count");
    for (const ShownKind& kind : section.kinds) put_kind_row(html, log, kind);
    html.put("</tbody></table>\n");
  }
  html.put("</section>\n");
}

}  // namespace

void write_log_page(const LogOverview& log, const OutputStyle& style, OutputFile& file) {
  Channel channel(file);
  Sink sink(channel);
  HtmlWriter html(sink, std::ranges::any_of(log.sections, [](const KindSection& section) {
                    return std::ranges::any_of(section.kinds, [](const ShownKind& kind) {
                      return has_kana(kind.example.text);
                    });
                  }));
  put_page_start(html, log.title, log.explanation, style.run);
  if (style.run != nullptr) {
    put_fact(html, "Input", "", style.run->input);
    put_fact(html, "Command", "code", style.run->command);
  }
  for (const LogTotals& totals : log.totals) {
    const std::string levels = totals.levels();
    put_fact(html, totals.name.empty() ? "Log" : "The " + totals.name + " log", "",
             totals.size_and_span() + (levels.empty() ? "" : ": " + levels));
  }
  put_fact(html, "Formula", "", log.formula);
  html.put("</dl>\n</header>\n<main>\n");
  put_timeline(html, log);
  put_filter(html);
  html.put("<div class=\"texts log kinds\">\n");
  for (const KindSection& section : log.sections) put_kind_section(html, log, section);
  html.put("</div>\n");
  if (!log.conclusion.empty()) html.put("<p class=\"left-out\">{}</p>\n", log.conclusion);
  put_page_end(html, true);
  sink.flush();
}

}  // namespace tfidf
