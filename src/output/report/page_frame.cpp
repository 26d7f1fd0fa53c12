#include "output/report/page_frame.hpp"

#include "output/run_description.hpp"
#include "report_assets.inc"

namespace tfidf {

void put_page_start(HtmlWriter& html, const std::string& title, std::string_view explanation,
                    const RunDescription* run) {
  html.put(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; )"
           R"(form-action 'none'; style-src 'sha256-{}'; script-src 'sha256-{}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
)",
           report_css_sha256, report_js_sha256, run != nullptr ? title + ": " + run->input : title);
  html.put_asset("style", report_css);
  html.put("</head>\n<body>\n<header>\n<h1>{}</h1>\n<p>{}</p>\n<dl>\n", title, explanation);
}

void put_fact(HtmlWriter& html, std::string_view name, std::string_view style,
              const std::string& value) {
  if (value.empty()) return;
  html.put(R"(<dt>{}</dt><dd class="{}">)", name, style);
  html.put_passage(Passage::of(value));
  html.put("</dd>\n");
}

void put_filter(HtmlWriter& html) {
  // The script reveals the box, which would do nothing without it.
  html.put(R"(<div id="filter" hidden><input type="search" placeholder="Filter" )"
           "aria-label=\"Filter\"> <output></output></div>\n");
}

void put_page_end(HtmlWriter& html, bool has_filter) {
  html.put("</main>\n");
  if (has_filter) html.put_asset("script", report_js);
  html.put("</body>\n</html>\n");
}

}  // namespace tfidf
