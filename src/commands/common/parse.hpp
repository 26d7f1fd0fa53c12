#pragma once

#include <string>
#include <vector>

#include "commands/common/arguments.hpp"

namespace tfidf {

/// `words` are those after the program's name. Of an option that takes one value and is given
/// twice, the last counts. Throws `UsageError` for an option that is unknown, malformed or not the
/// command's.
Arguments parse_arguments(std::vector<std::string> words);

}  // namespace tfidf
