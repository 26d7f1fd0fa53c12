// What every report has, in the order in which it comes.
#pragma once

#include <string>
#include <string_view>

#include "output/output.hpp"
#include "output/report/html_writer.hpp"

namespace tfidf {

/// It leaves `<header>` and its `<dl>` open for the facts. `run` may be null.
void put_page_start(HtmlWriter& html, const std::string& title, std::string_view explanation,
                    const RunDescription* run);

/// Writes nothing for an empty value. `style` is a class of the style sheet.
void put_fact(HtmlWriter& html, std::string_view name, std::string_view style,
              const std::string& value);

void put_filter(HtmlWriter& html);

/// It closes `<main>`.
void put_page_end(HtmlWriter& html, bool has_filter);

}  // namespace tfidf
