#include "commands/common/usage.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "analyses/analysis.hpp"
#include "analyses/patterns/baseline.hpp"
#include "commands/common/command.hpp"
#include "commands/common/output_name.hpp"
#include "commands/common/shared_options.hpp"
#include "input/files/paths.hpp"
#include "options/table/suggest.hpp"
#include "output/io/output_file.hpp"
#include "support/error.hpp"

namespace tfidf {
namespace {

void check_stdin_is_read_once(const Arguments& arguments) {
  std::vector<std::string> readers;
  for (const auto& [option, text] : arguments.given) {
    if (option->binding.file == FileUse::read && text == "-") {
      readers.push_back(fmt::format("--{}", option->name));
    }
  }
  if (arguments.command->operands == Operands::models) {
    readers.insert(readers.end(), std::ranges::count(arguments.operands, "-"), "a model");
  }
  if (std::ranges::count(document_paths(arguments), "-") > 0) readers.emplace_back("the documents");
  if (readers.size() > 1) {
    fail<UsageError>("{} and {} cannot both come from stdin; name a file for one of them",
                     readers[0], readers[1]);
  }
}

void check_format_holds_listing(const Arguments& arguments) {
  const OutputFormat* const requested = requested_format(arguments);
  if (requested == nullptr || requested->write_listing != nullptr) return;
  std::vector<std::string_view> names;
  for (const OutputFormat& format : output_formats()) {
    if (format.write_listing != nullptr) names.push_back(format.name);
  }
  fail<UsageError>("{} cannot write {}; choose {} with --output-format", arguments.command->name,
                   requested->name, list_alternatives(names));
}

void check_csv_options(const Arguments& arguments) {
  const OutputFormat* const requested = requested_format(arguments);
  if (requested != nullptr && requested->name == "csv") return;
  for (const auto& [option, path] : arguments.given) {
    const bool is_side_file = option->binding.file == FileUse::written && option->name != "output";
    if (is_side_file && side_file_format(arguments, path)->name == "csv") return;
  }
  for (const std::string_view name : {"csv-verbatim", "csv-bom"}) {
    if (!arguments.has(name)) continue;
    fail<UsageError>("--{} is only for csv output; remove it, or choose that with -O csv", name);
  }
}

/// The same for two names of one file, whether or not it exists yet. Nothing for a device such as
/// /dev/null, which any number of outputs may share.
std::optional<std::string> output_identity(const std::string& path) {
  struct stat status {};
  if ((path == "-" ? fstat(STDOUT_FILENO, &status) : stat(path.c_str(), &status)) == 0) {
    if (S_ISCHR(status.st_mode) && path != "-") return std::nullopt;
    return fmt::format("{}:{}", status.st_dev, status.st_ino);
  }
  std::error_code error;
  const auto full = std::filesystem::weakly_canonical(
      std::filesystem::absolute(end_of_links(path), error), error);
  return error ? path : full.string();
}

void check_outputs_differ(const Arguments& arguments) {
  std::vector<std::pair<std::string, std::string>> taken;
  const auto claim = [&](const std::string& writer, const std::string& path) {
    const auto identity = output_identity(path);
    if (!identity) return;
    for (const auto& [other_identity, other] : taken) {
      if (other_identity != *identity) continue;
      fail<UsageError>("{} and {} both go to {}; give each its own file", other, writer,
                       path == "-" ? "stdout" : path);
    }
    taken.emplace_back(*identity, writer);
  };
  if (!arguments.has("output")) claim("the rows", "-");
  for (const auto& [option, text] : arguments.given) {
    if (option->binding.file == FileUse::written) claim(fmt::format("--{}", option->name), text);
  }
}

/// Whether reading `input` reads this existing file. A directory stands for the files in it.
bool is_read_through(const std::string& input, const std::string& path,
                     const InputOptions& options) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (fs::equivalent(input == "-" ? "/dev/stdin" : input, path, ignored)) return true;
  if (!fs::is_directory(input, ignored)) return false;
  const fs::path inside = fs::relative(path, input, ignored);
  return !inside.empty() && *inside.begin() != ".." &&
         IncludeFilter(options.include).admits(input / inside);
}

/// --output may replace an input, as in `sort -o`, and --save the baseline that it adds to. For any
/// other option that is a mistake.
void check_side_files_spare_inputs(const Arguments& arguments) {
  for (const auto& [option, path] : arguments.given) {
    if (option->binding.file != FileUse::written || option->name == "output") continue;
    std::error_code ignored;
    if (path == "-" || !std::filesystem::is_regular_file(path, ignored)) continue;
    if (option->name == "save" && is_baseline_file(path)) continue;
    for (const std::string& input : input_paths(arguments)) {
      if (!is_read_through(input, path, arguments.options.input)) continue;
      fail<UsageError>("--{} {}: this would replace a file that the run reads; choose another path",
                       option->name, path);
    }
  }
}

}  // namespace

std::vector<std::string> document_paths(const Arguments& arguments) {
  if (arguments.command->operands != Operands::documents) return {};
  if (arguments.operands.empty()) return {"-"};
  return arguments.operands;
}

std::vector<std::string> input_paths(const Arguments& arguments) {
  std::vector<std::string> paths = arguments.command->operands == Operands::models
                                       ? arguments.operands
                                       : document_paths(arguments);
  for (const auto& [option, path] : arguments.given) {
    if (option->binding.file == FileUse::read) paths.push_back(path);
  }
  const TermOptions& terms = arguments.options.terms;
  if (terms.mecab_dictionary) paths.push_back(*terms.mecab_dictionary);
  if (terms.mecab_user_dictionary) paths.push_back(*terms.mecab_user_dictionary);
  return paths;
}

const OutputFormat* requested_format(const Arguments& arguments) {
  if (const OutputFormat* named = arguments.get<OutputArguments>().format) return named;
  return OutputName(arguments.text_of("output").value_or("")).format;
}

bool asks_for_report(const Arguments& arguments) {
  const OutputFormat* const requested = requested_format(arguments);
  return requested != nullptr && requested->is_report;
}

void show_text_in_report(Arguments& arguments) {
  std::vector<std::string>& shown = arguments.get<OutputArguments>().show;
  if (asks_for_report(arguments) && std::ranges::count(shown, "text") == 0) {
    shown.insert(shown.begin(), "text");
  }
}

void check_usage(Arguments& arguments) {
  const Command& command = *arguments.command;
  if (command.needs_model)
    require(arguments, arguments.has("model"), "needs --model, which `tfidf fit` makes");
  if (command.analysis != nullptr) command.analysis->check(arguments, arguments.has("model"));
  if (command.check != nullptr) command.check(arguments);
  if (command.operands == Operands::none) {
    require(arguments, arguments.operands.empty(), "reads no documents");
  }
  if (command.product == Product::model) {
    require(arguments, arguments.has("output"), "needs -o, or -o - for stdout");
  }

  make_percentages_exact(arguments);
  check_stdin_is_read_once(arguments);
  check_output_names(arguments);
  if (command.product == Product::listing) check_format_holds_listing(arguments);
  check_csv_options(arguments);
  check_outputs_differ(arguments);
  check_side_files_spare_inputs(arguments);
}

}  // namespace tfidf
