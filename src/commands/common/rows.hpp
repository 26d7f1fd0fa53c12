// What the commands that write rows of weights have in common.
#pragma once

#include "commands/common/invocation.hpp"

namespace tfidf {

/// Throws `UsageError` for options of rows that do not suit the format or each other.
void check_row_options(Arguments& arguments);

/// The documents, with the fields that their rows show.
Reading reading_for_rows(const Invocation& call);

}  // namespace tfidf
