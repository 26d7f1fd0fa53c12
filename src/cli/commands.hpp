#pragma once

#include <span>
#include <string_view>

#include "options/settings.hpp"

namespace tfidf {

struct Example {
  std::string_view purpose;
  std::string_view line;
};

struct Command {
  Job job;
  std::string_view name;  ///< empty for the main job
  std::string_view synopsis;
  std::string_view summary;
  std::string_view details;
  std::span<const Example> examples;
};

/// The main job comes first.
std::span<const Command> all_commands();

const Command& command_of(Job job);

/// Null unless `name` is that of a command.
const Command* find_command(std::string_view name);

}  // namespace tfidf
