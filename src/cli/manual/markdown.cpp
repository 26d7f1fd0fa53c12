#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/help.hpp"
#include "cli/manual/manual.hpp"

namespace tfidf {
namespace {

void append_markdown_section(std::string& page, std::string_view heading, std::string_view text) {
  page += fmt::format("\n{}\n", heading);
  if (text.empty()) return;
  page += '\n';
  append_wrapped(page, text, 0, 100);
}

}  // namespace

std::string markdown_page() {
  std::string page =
      "<!-- Made from the tables in src/cli. After changing them, run "
      "`./dev build options-page`. -->\n\n# Commands and options\n\n"
      "| Command | What it does |\n|---|---|\n";
  for (const Command& command : all_commands()) {
    page += fmt::format("| `{}` | {} |\n", command.synopsis, command.summary);
  }
  for (const Command& command : all_commands()) {
    append_markdown_section(
        page, command.name.empty() ? "## The main job" : fmt::format("## {}", command.name),
        command.details);
    page += "\n```sh\n";
    for (const Example& example : command.examples) {
      page += fmt::format("# {}\n{}\n", example.purpose, example.line);
    }
    page += "```\n";
  }
  for (const FlagGroup* group : flag_groups) {
    append_markdown_section(page, fmt::format("## {}", group->title), introduce(*group));
    page += "\n| Option | Meaning |\n|---|---|\n";
    for (const Flag& flag : group->flags) {
      page += fmt::format("| `{}` | {} |\n", flag_signature(flag), describe_fully(flag, *group));
    }
  }
  for (const Topic& topic : manual_topics()) {
    append_markdown_section(page, fmt::format("## {}", topic.title), topic.text);
  }
  return page;
}

}  // namespace tfidf
