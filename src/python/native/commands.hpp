// Runs any command that gives listings. Nothing here knows one command from another.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "options/settings.hpp"
#include "python/native/texts.hpp"

namespace tfidf::python {

/// Resolves options of the main job, given as words of a command line.
Settings parse_settings(const std::vector<std::string>& words);

/// A tuple for each option of a command, or of the group "documents", "terms" or "weights": its
/// name, its letter, whether it is a switch, whether it may be repeated, and "read", "written" or
/// "" for what is done with the file that it names.
py::list describe_options(const std::string& command_or_group);

/// Returns the listings and the warnings. The listings are a dict from the option that names each
/// destination to the columns written there. A column is a tuple of its name, whether it holds
/// documents, and the list of its values.
py::tuple run_command(const std::string& command, const std::vector<std::string>& words);

/// Writes a JSON object for each row of the columns, whose names need no escaping. It returns the
/// number of rows.
std::uint64_t write_json_lines(
    int descriptor, const std::vector<std::pair<std::string, std::shared_ptr<Texts>>>& columns);

}  // namespace tfidf::python
