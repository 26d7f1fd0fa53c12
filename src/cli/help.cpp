#include "cli/help.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "cli/option_text.hpp"
#include "commands/common/shared_options.hpp"
#include "options/table/suggest.hpp"
#include "support/error.hpp"

namespace tfidf {
namespace {

constexpr std::size_t help_width = 80;
constexpr std::size_t command_column = 13;
constexpr std::size_t summary_column = 29;

void append_paragraph(std::string& page, std::string_view text) {
  append_wrapped(page, without_markup(text), 0, help_width);
}

/// Writes `term`, and `text` in the column beside it, or below if `term` is too long for that.
void append_entry(std::string& page, std::string_view term, std::string_view text,
                  std::size_t column) {
  page += term;
  if (term.size() + 2 > column) page += '\n';
  append_wrapped(page, without_markup(text), column, help_width);
}

std::string usage_lines(const Command& command) {
  std::string lines = fmt::format("Usage: {}\n", command.synopsis);
  std::string sentence = fmt::format("{}.", command.summary);
  sentence[0] = static_cast<char>(std::toupper(sentence[0] & 0xff));
  append_paragraph(lines, sentence);
  return lines;
}

void append_commands(std::string& page) {
  page += "\nCommands, as in tfidf COMMAND [OPTION...] [FILE...]:\n";
  for (const Command& command : all_commands().subspan(1)) {
    append_entry(page, fmt::format("  {}", command.name), command.summary, command_column);
  }
}

void append_examples(std::string& page, const Command& command) {
  page += "\nExamples:\n";
  for (const Example& example : command.examples) {
    page += fmt::format("  # {}\n  {}\n", example.purpose, example.line);
  }
}

std::string indented_synopsis(const Option& option) {
  return (option.letter != 0 ? "  " : "      ") + option.synopsis();
}

void append_option_help(std::string& page, const Command& command, const Option& option) {
  std::string text = summary_for(command, option);
  if (option.binding.repeatable) text += "; repeatable";
  append_entry(page, indented_synopsis(option), text, summary_column);
  if (const auto choices = choices_for(command, option); !choices.empty()) {
    append_entry(page, "", fmt::format("[{}]", list_alternatives(choices)), summary_column);
  }
}

/// Lists the command's own options, and then the shared groups. If the command has its own wording
/// for a shared option, that wording appears in the shared group.
void append_all_options(std::string& page, const Command& command) {
  std::vector<const Option*> ungrouped = command.listed_options();
  std::string groups;
  for (const OptionGroup* group : shared_groups()) {
    std::string section;
    for (const Option& shared : group->options) {
      if (!command.offers(*group, shared)) continue;
      const Option* const own = command.own_option(shared.name);
      const Option& option = own != nullptr ? *own : shared;
      append_option_help(section, command, option);
      std::erase(ungrouped, &option);
    }
    if (!section.empty()) groups += fmt::format("\n{}:\n{}", group->title, section);
  }
  if (!ungrouped.empty()) page += fmt::format("\nOptions of {}:\n", command.title());
  for (const Option* option : ungrouped) append_option_help(page, command, *option);
  page += groups;
}

void append_essential_options(std::string& page, const Command& command) {
  const std::vector<const Option*> listed = command.listed_options();
  std::vector<const Option*> options;
  std::size_t column = 0;
  for (const std::string_view name : command.essentials) {
    const auto found = std::ranges::find(listed, name, &Option::name);
    if (found == listed.end()) fail("internal error: {} has no --{}", command.title(), name);
    options.push_back(*found);
    column = std::max(column, indented_synopsis(**found).size() + 2);
  }
  page += '\n';
  for (const Option* option : options) {
    append_entry(page, indented_synopsis(*option), summary_for(command, *option), column);
  }
}

}  // namespace

std::string brief_help_text(const Command& command) {
  std::string page = usage_lines(command);
  append_essential_options(page, command);
  if (command.name.empty()) {
    append_commands(page);
    return page + "\nFor all options, see tfidf --help. For a command, see tfidf COMMAND -h.\n";
  }
  append_examples(page, command);
  return page + fmt::format("\nFor all options, see tfidf {} --help.\n", command.name);
}

std::string help_text(const Command& command) {
  std::string page = usage_lines(command) + '\n';
  append_paragraph(page, command.details);
  if (command.name.empty()) append_commands(page);
  append_examples(page, command);
  append_all_options(page, command);
  page += "\nThe exit status is 0 for success, 1 for a failure and 2 for bad usage.\n";
  return page + (command.name.empty() ? "For more, see tfidf COMMAND --help and man tfidf.\n"
                                      : "For more, see man tfidf.\n");
}

std::string without_markup(std::string_view text) {
  std::string plain(text);
  std::erase(plain, '`');
  return plain;
}

void append_wrapped(std::string& page, std::string_view text, std::size_t indent,
                    std::size_t width) {
  const std::size_t room = width - indent;
  do {
    const std::size_t used = page.size() - (page.rfind('\n') + 1);
    page.append(indent - std::min(indent, used), ' ');
    std::size_t end = text.size() <= room ? text.size() : text.rfind(' ', room);
    // A default reads badly with its value on the next line.
    const std::size_t remark = text.rfind(" (default");
    if (end < text.size() && remark < end && text.find(')', remark) > end) end = remark;
    if (end == std::string_view::npos) end = std::ranges::find(text, ' ') - text.begin();
    page.append(text.substr(0, end)).append("\n");
    text.remove_prefix(std::min(end + 1, text.size()));
  } while (!text.empty());
}

}  // namespace tfidf
