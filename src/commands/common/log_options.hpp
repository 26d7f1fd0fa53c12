// What `patterns` and `diff` have in common.
#pragma once

#include "commands/common/command.hpp"
#include "commands/common/invocation.hpp"

namespace tfidf {

/// Adds the two term options that shape patterns. The others are accepted, so that one set of
/// options serves all commands.
Command with_log_options(Command command);

/// Warns of each term option that was given and has no effect on patterns.
void warn_of_unused_term_options(const Invocation& call);

}  // namespace tfidf
