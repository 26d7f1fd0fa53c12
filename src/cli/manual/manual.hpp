// Documents made at build time from the tables of commands and options.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "commands/common/command.hpp"
#include "commands/common/shared_options.hpp"

namespace tfidf {

std::string man_page(std::string_view version);
std::string markdown_page();
std::string bash_completion();
std::string zsh_completion();

/// A closing section of the manual.
struct Topic {
  std::string_view title;
  std::string_view text;
};

std::span<const Topic> manual_topics();

/// The man page stands alone, so it has the details. The Markdown page links to the pages that do.
enum class Depth { summary, details };

/// What the manual says of an option, as sentences with backquotes.
std::string describe(const Option& option, const Command& command, Depth depth);

/// The same for a shared option, with the main job's default, and with its commands if they are not
/// the usual ones of its group.
std::string describe(const Option& option, const OptionGroup& group, Depth depth);

/// The command's details, and the defaults in which it differs from the main job.
std::string introduce(const Command& command);

/// The group's introduction, if details are wanted, and the commands that take most of its options.
std::string introduce(const OptionGroup& group, Depth depth);

}  // namespace tfidf
