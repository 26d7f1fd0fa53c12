// A command line as a report states it.
#pragma once

#include <string>

#include "commands/common/arguments.hpp"
#include "output/report/file_names.hpp"

namespace tfidf {

/// A line for a shell that gives the same answer. It leaves out where the answer goes and how the
/// run is carried out, so that neither changes a report. Give it the arguments from before
/// `check_usage`, which may take operands away.
std::string command_text(const Arguments& arguments, const FileNames& file_names);

/// The names of the first few files that are read, or of the model if no documents are.
std::string input_text(const Arguments& arguments, const FileNames& file_names);

}  // namespace tfidf
