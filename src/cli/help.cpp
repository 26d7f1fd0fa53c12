#include "cli/help.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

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

void append_in_full(std::string& page, const Command& command, const Option& option) {
  std::string text = summary_for(command, option) + '.';
  if (!option.details.empty()) text += fmt::format(" {}", option.details);
  if (option.binding.repeatable) text += " Repeatable.";
  append_entry(page, indented_synopsis(option), text, summary_column);
  if (const auto choices = choices_for(command, option); !choices.empty()) {
    append_entry(page, "", fmt::format("[{}]", list_alternatives(choices)), summary_column);
  }
}

/// The option's choices if it has any, since they say more than its summary; with its default.
std::string one_line(const Command& command, const Option& option, std::size_t room) {
  const auto usual = default_value(command, option);
  const std::vector<std::string_view> choices = choices_for(command, option);
  if (choices.empty() || (usual && std::ranges::find(choices, *usual) == choices.end())) {
    return without_markup(option.summary) + (usual ? fmt::format(" (default {})", *usual) : "");
  }
  std::vector<std::string> marked(choices.begin(), choices.end());
  for (std::string& choice : marked) choice += choice == usual ? " (default)" : "";
  std::string line = fmt::format("{}", fmt::join(marked, ", "));
  return line.size() <= room ? line : fmt::format("{}", fmt::join(marked, ","));
}

void append_by_lines(std::string& page, const Command& command,
                     const std::vector<const Option*>& options) {
  std::size_t column = 0;
  for (const Option* option : options) {
    column = std::max(column, std::min(indented_synopsis(*option).size() + 2, summary_column));
  }
  for (const Option* option : options) {
    const std::string start = fmt::format("{:{}}", indented_synopsis(*option) + "  ", column);
    page += start + one_line(command, *option, help_width - start.size()) + '\n';
  }
}

/// A shared option that the command has put in its own words counts as one of its own.
void append_all_options(std::string& page, const Command& command) {
  const bool is_main_job = command.name.empty();
  if (!command.own.empty()) page += fmt::format("\nOptions of {}:\n", command.title());
  for (const Option& option : command.own) append_in_full(page, command, option);
  if (!is_main_job) {
    page += "\nThe options below are shared with other commands.\n";
    if (may_read_model(command)) {
      page += "With a model, the defaults for terms and weights are the model's.\n";
    }
  }
  for (const OptionGroup* group : shared_groups()) {
    std::vector<const Option*> options;
    for (const Option& option : group->options) {
      if (command.offers(*group, option) && command.own_option(option.name) == nullptr) {
        options.push_back(&option);
      }
    }
    if (options.empty()) continue;
    page += fmt::format("\n{}:\n", group->title);
    if (is_main_job) {
      if (!group->introduction.empty()) append_entry(page, "", group->introduction, 2);
      for (const Option* option : options) append_in_full(page, command, *option);
    } else {
      append_by_lines(page, command, options);
    }
  }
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
  return page + (command.name.empty()
                     ? "For more, see tfidf COMMAND --help and man tfidf.\n"
                     : "For the shared options in full, see tfidf --help or man tfidf.\n");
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
