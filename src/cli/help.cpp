#include "cli/help.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/common/shared_options.hpp"
#include "options/table/suggest.hpp"

namespace tfidf {
namespace {

constexpr std::size_t help_width = 80;
constexpr std::size_t usage_column = 43;
constexpr std::size_t summary_column = 29;

void append_usage(std::string& page, const Command& chosen) {
  page += "Usage:\n";
  for (const Command& command : all_commands()) {
    if (!chosen.name.empty() && &chosen != &command) continue;
    page.append("  ").append(command.synopsis).append("  ");
    append_wrapped(page, command.summary, usage_column, help_width);
  }
  page += '\n';
  append_wrapped(page, without_markup(chosen.details), 0, help_width);
}

void append_option_help(std::string& page, const Option& option) {
  const std::string signature = (option.letter != 0 ? "  " : "      ") + option.signature();
  page += signature;
  if (signature.size() + 2 > summary_column) page += '\n';
  std::string text = without_markup(option.summary);
  if (option.binding.repeatable) text += "; repeatable";
  append_wrapped(page, text, summary_column, help_width);
  if (option.binding.choices.empty()) return;
  append_wrapped(page, fmt::format("[{}]", list_alternatives(option.binding.choices)),
                 summary_column, help_width);
}

}  // namespace

std::string help_text(const Command& command) {
  std::string page;
  append_usage(page, command);
  page += "\nExamples:\n";
  for (const Example& example : command.examples) {
    page += fmt::format("  # {}\n  {}\n", example.purpose, example.line);
  }
  if (!command.own.empty()) page += fmt::format("\nOptions of {}:\n", command.title());
  for (const Option& option : command.own) append_option_help(page, option);
  for (const OptionGroup* group : shared_groups()) {
    std::string section;
    for (const Option& option : group->options) {
      if (command.offers(*group, option) && command.own_option(option.name) == nullptr) {
        append_option_help(section, option);
      }
    }
    if (!section.empty()) page += fmt::format("\n{}:\n{}", group->title, section);
  }
  page += '\n';
  append_wrapped(page,
                 "The exit status is 0 for success, 1 for a failure and 2 for bad usage. For more, "
                 "see tfidf COMMAND --help and man tfidf.",
                 0, help_width);
  return page;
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
    if (end == std::string_view::npos) end = std::ranges::find(text, ' ') - text.begin();
    page.append(text.substr(0, end)).append("\n");
    text.remove_prefix(std::min(end + 1, text.size()));
  } while (!text.empty());
}

}  // namespace tfidf
