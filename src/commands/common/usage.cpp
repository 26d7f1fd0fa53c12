#include "commands/common/usage.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <utility>

#include "commands/common/command.hpp"
#include "commands/common/shared_options.hpp"
#include "options/table/suggest.hpp"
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

/// The same for two names of one file, whether or not it exists yet. Nothing for a device such as
/// /dev/null, which any number of outputs may share.
std::optional<std::string> output_identity(const std::string& path) {
  struct stat status {};
  if ((path == "-" ? fstat(STDOUT_FILENO, &status) : stat(path.c_str(), &status)) == 0) {
    if (S_ISCHR(status.st_mode) && path != "-") return std::nullopt;
    return fmt::format("{}:{}", status.st_dev, status.st_ino);
  }
  std::error_code error;
  const auto full =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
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

}  // namespace

std::vector<std::string> document_paths(const Arguments& arguments) {
  if (arguments.command->operands != Operands::documents) return {};
  if (arguments.operands.empty()) return {"-"};
  return arguments.operands;
}

const OutputFormat* requested_format(const Arguments& arguments) {
  if (const OutputFormat* named = arguments.get<OutputArguments>().format) return named;
  std::string path = arguments.text_of("output").value_or("");
  for (char& letter : path) letter = static_cast<char>(std::tolower(letter & 0xff));
  for (const OutputFormat& format : output_formats()) {
    for (const std::string_view extension : format.extensions) {
      if (path.ends_with(extension)) return &format;
    }
  }
  return nullptr;
}

void check_usage(Arguments& arguments) {
  const Command& command = *arguments.command;
  if (command.check != nullptr) command.check(arguments);
  if (command.operands == Operands::none) {
    require(arguments, arguments.operands.empty(), "reads no documents");
  }
  if (command.product == Product::model) {
    require(arguments, arguments.has("output"), "needs -o, or -o - for stdout");
  }
  check_stdin_is_read_once(arguments);
  if (command.product == Product::listing) check_format_holds_listing(arguments);
  check_outputs_differ(arguments);
}

}  // namespace tfidf
