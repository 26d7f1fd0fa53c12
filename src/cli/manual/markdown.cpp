#include <fmt/format.h>

#include <array>

#include "cli/help.hpp"
#include "cli/manual/manual.hpp"

namespace tfidf {
namespace {

constexpr std::string_view option_table_head = "\n| Option | Meaning |\n|---|---|\n";

struct Explanation {
  std::string_view subject;  ///< the name of a command, or the title of a group of options
  std::string_view link;
};

constexpr auto explanations = std::to_array<Explanation>({
    {"", "guide.md#what-is-each-document-about"},
    {"cluster", "clusters.md"},
    {"dedupe", "similar.md#how-do-i-drop-near-duplicates"},
    {"diff", "logs.md#what-changed"},
    {"keywords", "keywords.md"},
    {"patterns", "logs.md#what-kinds-of-lines-are-there"},
    {"rare", "guide.md#which-lines-are-unusual"},
    {"search", "search.md"},
    {"similar", "similar.md"},
    {"fit", "guide.md#how-do-i-keep-counts-and-add-to-them"},
    {"merge", "guide.md#how-do-i-keep-counts-and-add-to-them"},
    {"transform", "guide.md#how-do-i-weigh-lines-as-they-arrive"},
    {"vocab", "guide.md#how-do-i-keep-counts-and-add-to-them"},
    {"Documents", "input.md"},
    {"Terms", "terms.md"},
    {"Weights", "formulas.md"},
    {"Limits on terms", "formulas.md#dropping-terms"},
    {"Output", "output.md"},
    {"Rows", "output.md"},
    {"Resources", "limits.md"},
});

/// Empty if no page explains `subject`.
std::string_view link_for(std::string_view subject) {
  for (const Explanation& explanation : explanations) {
    if (explanation.subject == subject) return explanation.link;
  }
  return "";
}

void append_markdown_section(std::string& page, std::string_view heading, std::string_view text) {
  page += fmt::format("\n## {}\n", heading);
  if (text.empty()) return;
  page += '\n';
  append_wrapped(page, text, 0, 100);
}

void append_option_row(std::string& page, const Option& option, std::string_view meaning) {
  page += fmt::format("| `{}` | {} |\n", option.synopsis(), meaning);
}

}  // namespace

std::string markdown_page() {
  std::string page =
      "<!-- Made from the tables in src/options/table and src/commands by `./dev build "
      "options-page`. -->\n\n# Commands and options\n\n"
      "The links lead to the pages that explain them. `--help` and `man tfidf` say more of each "
      "option.\n\n| Command | What it does |\n|---|---|\n";
  for (const Command& command : all_commands()) {
    const std::string_view link = link_for(command.name);
    page += fmt::format("| `{}` | {} |\n", command.synopsis,
                        link.empty() ? std::string(command.summary)
                                     : fmt::format("[{}]({})", command.summary, link));
  }
  for (const Command& command : all_commands()) {
    if (command.own.empty()) continue;
    append_markdown_section(page, command.title(), "");
    page += option_table_head;
    for (const Option& option : command.own) {
      append_option_row(page, option, describe(option, command, Depth::summary));
    }
  }
  for (const OptionGroup* group : shared_groups()) {
    std::string text = introduce(*group, Depth::summary);
    if (const std::string_view link = link_for(group->title); !link.empty()) {
      text += fmt::format("{}[More]({}).", text.empty() ? "" : " ", link);
    }
    append_markdown_section(page, group->title, text);
    page += option_table_head;
    for (const Option& option : group->options) {
      append_option_row(page, option, describe(option, *group, Depth::summary));
    }
  }
  for (const Topic& topic : manual_topics()) append_markdown_section(page, topic.title, topic.text);
  return page;
}

}  // namespace tfidf
