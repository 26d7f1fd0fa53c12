// A command line as a report states it.
#pragma once

#include <string>

#include "commands/common/arguments.hpp"

namespace tfidf {

/// A line for a shell that gives the same answer. It leaves out where the answer goes and how the
/// run is carried out, so that neither changes a report. Call it before `check_usage`, which may
/// take operands away.
std::string command_text(const Arguments& arguments);

/// The names of the first few files that are read, or of the model if no documents are.
std::string input_text(const Arguments& arguments);

}  // namespace tfidf
