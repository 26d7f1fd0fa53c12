#include <fmt/format.h>

#include "cli/help.hpp"
#include "cli/manual/manual.hpp"

namespace tfidf {
namespace {

constexpr std::string_view option_table_head = "\n| Option | Meaning |\n|---|---|\n";

void append_markdown_section(std::string& page, std::string_view heading, std::string_view text) {
  page += fmt::format("\n{}\n", heading);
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
      "<!-- Made from the tables in src/options/table and src/commands. After changing them, run "
      "`./dev build options-page`. -->\n\n# Commands and options\n\n"
      "| Command | What it does |\n|---|---|\n";
  for (const Command& command : all_commands()) {
    page += fmt::format("| `{}` | {} |\n", command.synopsis, command.summary);
  }
  for (const Command& command : all_commands()) {
    append_markdown_section(
        page, command.name.empty() ? "## The main job" : fmt::format("## {}", command.name),
        introduce(command));
    page += "\n```sh\n";
    for (const Example& example : command.examples) {
      page += fmt::format("# {}\n{}\n", example.purpose, example.line);
    }
    page += "```\n";
    if (!command.own.empty()) page += option_table_head;
    for (const Option& option : command.own)
      append_option_row(page, option, describe_fully(option, command));
  }
  for (const OptionGroup* group : shared_groups()) {
    append_markdown_section(page, fmt::format("## {}", group->title), introduce(*group));
    page += option_table_head;
    for (const Option& option : group->options) {
      append_option_row(page, option, describe_fully(option, *group));
    }
  }
  for (const Topic& topic : manual_topics()) {
    append_markdown_section(page, fmt::format("## {}", topic.title), topic.text);
  }
  return page;
}

}  // namespace tfidf
