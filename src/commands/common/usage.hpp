// The rules about files and output that all commands have. `resolve` checks the library's options.
#pragma once

#include <string>
#include <vector>

#include "commands/common/arguments.hpp"
#include "output/output.hpp"

namespace tfidf {

/// The files of documents, "-" if none was named. Empty for a command that reads none.
std::vector<std::string> document_paths(const Arguments& arguments);

/// All that the command line names to be read: documents, models, lists and dictionaries.
std::vector<std::string> input_paths(const Arguments& arguments);

/// The format that -O or the extension of -o asks for, or null.
const OutputFormat* requested_format(const Arguments& arguments);

bool asks_for_report(const Arguments& arguments);

/// In a report, acts as `--show text`, since its reader cannot look a document up by its id.
void show_text_in_report(Arguments& arguments);

/// Runs the command's own check, and then the common ones. Both may complete the arguments.
/// Throws `UsageError`. It opens nothing.
void check_usage(Arguments& arguments);

}  // namespace tfidf
