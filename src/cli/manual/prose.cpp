// What the man page and the Markdown page have in common.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <map>
#include <vector>

#include "cli/manual/manual.hpp"
#include "cli/option_text.hpp"
#include "options/table/suggest.hpp"

namespace tfidf {
namespace {

constexpr auto topic_table = std::to_array<Topic>({
    {"Syntax",
     "The command, if any, is the first word. Options and files may then come in any order, and "
     "all that follows `--` is a file. Long options cannot be abbreviated. If an option that is "
     "not repeatable is given twice, the last one counts. So that one set of options can serve "
     "every step, a command accepts some that it does not list: `fit` ignores `--top`, for "
     "example, and `merge` the options for documents."},
    {"Exit status",
     "0 means success, 1 a failure, and 2 bad usage; `diff --exit-code` adds 3. When the reader of "
     "the output goes away, as `head` does, the run ends silently with status 0, or 3 if `diff "
     "--exit-code` found a new kind. If that leaves "
     "other output files unwritten, it ends by SIGPIPE instead."},
    {"Environment",
     "`TMPDIR` is the default for `--temp-dir`. `NO_COLOR` turns off the colours of `table`. "
     "`TERM=dumb` does too, and turns off automatic progress. `TZ` is the time zone of a tweet's "
     "`created_at`, of `keywords --every`, and of any time that names no zone; the default is "
     "UTC."},
});

/// The commands that list a shared option; empty if all do.
std::string commands_offering(const OptionGroup& group, const Option& option) {
  std::vector<std::string_view> titles;
  std::vector<std::string_view> others;
  for (const Command& command : all_commands()) {
    (command.offers(group, option) ? titles : others).push_back(command.title());
  }
  if (others.empty()) return "";
  if (titles.size() <= others.size()) return list_alternatives(titles);
  return "any command other than " + list_alternatives(others);
}

/// The commands that most of a group's options are for; empty if that is all, or if they differ.
std::string usual_commands(const OptionGroup& group) {
  std::map<std::string, std::size_t> counts;
  for (const Option& option : group.options) {
    std::string commands = commands_offering(group, option);
    if (2 * ++counts[commands] > group.options.size()) return commands;
  }
  return "";
}

}  // namespace

std::span<const Topic> manual_topics() {
  return topic_table;
}

std::string describe(const Option& option, const Command& command, Depth depth) {
  std::string text = summary_for(command, option) + '.';
  if (!option.binding.choices.empty()) {
    std::vector<std::string> quoted;
    quoted.reserve(option.binding.choices.size());
    for (const std::string_view choice : option.binding.choices) {
      quoted.push_back(fmt::format("`{}`", choice));
    }
    const std::vector<std::string_view> names(quoted.begin(), quoted.end());
    text += fmt::format(" {} is {}.", option.value, list_alternatives(names));
  }
  if (depth == Depth::details && !option.details.empty())
    text += fmt::format(" {}", option.details);
  if (option.binding.repeatable) text += " Repeatable.";
  return text;
}

std::string describe(const Option& option, const OptionGroup& group, Depth depth) {
  std::string text = describe(option, all_commands().front(), depth);
  const std::string commands = commands_offering(group, option);
  if (commands == usual_commands(group)) return text;
  return fmt::format("{} For {}.", text, commands.empty() ? "every command" : commands);
}

std::string introduce(const Command& command) {
  std::vector<std::string> differences;
  for (const Option* option : command.listed_options()) {
    if (option->name != "preset" && option->name != "tokenizer") continue;
    const auto own = default_value(command, *option);
    if (own && own != default_value(all_commands().front(), *option)) {
      differences.push_back(fmt::format("`--{} {}`", option->name, *own));
    }
  }
  if (differences.empty()) return std::string(command.details);
  return fmt::format("{} It defaults to {}.", command.details, fmt::join(differences, " and "));
}

std::string introduce(const OptionGroup& group, Depth depth) {
  const std::string_view text = depth == Depth::details ? group.introduction : "";
  const std::string commands = usual_commands(group);
  if (commands.empty()) return std::string(text);
  return fmt::format("{}{}Unless noted, these options are for {}.", text, text.empty() ? "" : " ",
                     commands);
}

}  // namespace tfidf
