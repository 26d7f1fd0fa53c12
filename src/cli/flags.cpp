#include "cli/flags.hpp"

#include <vector>

#include "cli/commands.hpp"

namespace tfidf {

const Flag* find_flag(std::string_view spelling) {
  const bool is_long = spelling.starts_with("--");
  if (!is_long && (spelling.size() != 2 || spelling[0] != '-')) return nullptr;
  for (const FlagGroup* group : flag_groups) {
    for (const Flag& flag : group->flags) {
      if (is_long ? flag.name == spelling.substr(2) : flag.letter == spelling[1]) return &flag;
    }
  }
  return nullptr;
}

std::string flag_signature(const Flag& flag) {
  std::string signature = flag.letter != 0 ? std::string{'-', flag.letter, ',', ' '} : "";
  signature.append("--").append(flag.name);
  if (!flag.value.empty()) signature.append(" ").append(flag.value);
  return signature;
}

std::string list_alternatives(std::span<const std::string_view> names) {
  std::string list;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (index > 0) list += index + 1 == names.size() ? " or " : ", ";
    list += names[index];
  }
  return list;
}

std::string list_jobs(JobSet jobs) {
  std::vector<std::string_view> names;
  for (const Command& command : all_commands()) {
    if (jobs.has(command.job))
      names.push_back(command.name.empty() ? "the main job" : command.name);
  }
  return list_alternatives(names);
}

}  // namespace tfidf
