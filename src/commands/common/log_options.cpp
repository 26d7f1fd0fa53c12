#include "commands/common/log_options.hpp"

#include <fmt/format.h>

#include "commands/common/shared_options.hpp"

namespace tfidf {

Command with_log_options(Command command) {
  command.shared = {{document_options, output_options}, {"show"}};
  command.tolerated = {{term_options}, {"precision"}};
  command.own.push_back(
      reworded("keep-pattern", "Keep what matches in the pattern, such as a status code"));
  command.own.push_back(reworded("ignore-pattern", "Take what matches as a value that varies"));
  command.defaults = {.tokenizer = Tokenizer::logs};
  return command;
}

void warn_of_unused_term_options(const Invocation& call) {
  const Arguments& arguments = call.arguments;
  for (const Option& option : term_options().options) {
    const bool describes_patterns =
        option.name == "keep-case" ||
        (option.name == "tokenizer" && call.job.settings.terms.tokenizer == Tokenizer::logs);
    if (!arguments.has(option.name) || describes_patterns ||
        arguments.command->own_option(option.name) != nullptr) {
      continue;
    }
    call.job.warn(
        fmt::format("--{} has no effect on {}, which reads lines as they are written; use "
                    "--keep-pattern or --ignore-pattern",
                    option.name, arguments.command->name));
  }
}

}  // namespace tfidf
