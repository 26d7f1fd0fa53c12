// The rules about files and output that only the command has. `resolve` checks all the rest.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/arguments.hpp"

namespace tfidf {

/// The files of documents, "-" if none was named. Empty for a command that reads none.
std::vector<std::string> document_paths(const Arguments& arguments);

/// The format that -O or the extension of -o asks for.
std::optional<OutputFormat> requested_format(const OutputArguments& output);

/// Throws `UsageError`. It opens nothing.
void check_usage(const Arguments& arguments);

}  // namespace tfidf
