// A command line as a report states it.
#pragma once

#include <string>

#include "commands/common/arguments.hpp"
#include "output/report/file_names.hpp"

namespace tfidf {

/// A shell command that gives the same answer. It leaves out the options for output files and for
/// resources, so that those do not change a report. Pass the arguments as they were before
/// `check_usage`, which may remove operands.
std::string command_text(const Arguments& arguments, const FileNames& file_names);

/// The names of the first few files that are read, or of the model if no documents are.
std::string input_text(const Arguments& arguments, const FileNames& file_names);

}  // namespace tfidf
