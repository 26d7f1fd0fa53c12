#include "commands/common/command.hpp"

#include <algorithm>
#include <utility>

#include "commands/common/invocation.hpp"
#include "commands/common/shared_options.hpp"
#include "options/table/suggest.hpp"
#include "support/error.hpp"

namespace tfidf {

#define TFIDF_COMMAND(define) Command define();
#include "command_list.inc"
#undef TFIDF_COMMAND

std::span<const Command> all_commands() {
  static const auto commands = [] {
    std::vector<Command> found;
#define TFIDF_COMMAND(define) found.push_back(define());
#include "command_list.inc"
#undef TFIDF_COMMAND
    std::ranges::sort(found, {},
                      [](const Command& one) { return std::pair(one.section, one.name); });
    return found;
  }();
  return commands;
}

Command for_analysis(const Analysis& analysis, Command command) {
  const auto prepend = [](auto& list, const auto& first) {
    list.insert(list.begin(), first.begin(), first.end());
  };
  command.analysis = &analysis;
  command.name = analysis.name;
  command.defaults = analysis.defaults;
  command.shared.groups.push_back(output_options);
  prepend(command.shared.groups, analysis.shared.groups);
  prepend(command.shared.names, analysis.shared.names);
  prepend(command.own, analysis.own);
  if (command.run == nullptr) command.run = [](Invocation& call) { call.analyse(call.request()); };
  return command;
}

bool Command::offers(const OptionGroup& group, const Option& option) const {
  if (tolerated.has(group, option)) return false;
  return &group == &resource_options() || &group == &running_options() || shared.has(group, option);
}

std::vector<const Option*> Command::listed_options() const {
  std::vector<const Option*> listed;
  listed.reserve(own.size());
  for (const Option& option : own) listed.push_back(&option);
  for (const OptionGroup* group : shared_groups()) {
    for (const Option& option : group->options) {
      if (offers(*group, option) && own_option(option.name) == nullptr) listed.push_back(&option);
    }
  }
  return listed;
}

const Option* Command::own_option(std::string_view option_name) const {
  const auto found = std::ranges::find(own, option_name, &Option::name);
  return found == own.end() ? nullptr : &*found;
}

const Command* find_command(std::string_view name) {
  const auto named = all_commands().subspan(1);
  const auto found = std::ranges::find(named, name, &Command::name);
  return found == named.end() ? nullptr : &*found;
}

std::string commands_with(std::string_view option_name) {
  std::vector<std::string_view> titles;
  for (const Command& command : all_commands()) {
    const std::vector<const Option*> listed = command.listed_options();
    if (std::ranges::find(listed, option_name, &Option::name) != listed.end()) {
      titles.push_back(command.title());
    }
  }
  return list_alternatives(titles);
}

void require(const Arguments& arguments, bool met, std::string_view what) {
  const Command& command = *arguments.command;
  if (!met) fail<UsageError>("{} {}; usage: {}", command.name, what, command.synopsis);
}

}  // namespace tfidf
