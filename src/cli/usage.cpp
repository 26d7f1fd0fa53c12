#include "cli/usage.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <utility>

#include "cli/commands.hpp"
#include "support/error.hpp"

namespace tfidf {
namespace {

constexpr auto format_extensions = std::to_array<std::pair<std::string_view, OutputFormat>>({
    {".tsv", OutputFormat::tsv},
    {".csv", OutputFormat::csv},
    {".jsonl", OutputFormat::jsonl},
    {".ndjson", OutputFormat::jsonl},
    {".json", OutputFormat::jsonl},
    {".npz", OutputFormat::npz},
    {".mtx", OutputFormat::mtx},
    {".svmlight", OutputFormat::svmlight},
    {".svm", OutputFormat::svmlight},
    {".libsvm", OutputFormat::svmlight},
});

void check_operands(const Arguments& arguments) {
  const Job job = arguments.job;
  const Command& command = command_of(job);
  const auto require = [&](bool met, std::string_view what) {
    if (!met) fail<UsageError>("{} {}; usage: {}", command.name, what, command.synopsis);
  };
  if (job == Job::transform || job == Job::vocab) {
    require(arguments.model.has_value(), "needs --model");
  }
  if (job == Job::vocab) require(arguments.operands.empty(), "reads no documents");
  if (job == Job::merge) require(!arguments.operands.empty(), "needs the models to add up");
  if (writes_model(job)) require(arguments.output.path.has_value(), "needs -o, or -o - for stdout");
}

void check_stdin_is_read_once(const Arguments& arguments) {
  std::vector<std::string_view> readers;
  const auto note = [&](std::string_view reader, const std::optional<std::string>& path) {
    if (path == "-") readers.push_back(reader);
  };
  note("--model", arguments.model);
  note("--terms-file", arguments.options.terms.terms_file);
  note("--vocabulary", arguments.options.weights.vocabulary);
  for (const std::string& list : arguments.options.terms.stop_words) note("--stop-words", list);
  if (arguments.job == Job::merge) {
    for (const std::string& path : arguments.operands) note("a model", path);
  }
  const std::vector<std::string> paths = document_paths(arguments);
  if (std::count(paths.begin(), paths.end(), "-") > 0) readers.emplace_back("the documents");
  if (readers.size() > 1) {
    fail<UsageError>("{} and {} cannot both come from stdin; name a file for one of them",
                     readers[0], readers[1]);
  }
}

void check_format_suits(const Arguments& arguments) {
  const OutputArguments& output = arguments.output;
  const OutputFormat format = requested_format(output).value_or(OutputFormat::tsv);
  const bool has_columns = format == OutputFormat::dense || format == OutputFormat::npz ||
                           format == OutputFormat::mtx || format == OutputFormat::svmlight;
  if (has_columns && (arguments.job == Job::vocab || arguments.job == Job::rare)) {
    fail<UsageError>("{} cannot write {}; choose tsv, csv, jsonl or table with --output-format",
                     command_of(arguments.job).name, spell(format));
  }
  if (has_columns && arguments.options.weights.keep_unseen) {
    fail<UsageError>("--keep-unseen cannot be used with {} output, which has no column for them",
                     spell(format));
  }
  if (output.float32 && format != OutputFormat::npz) {
    fail<UsageError>("--float32 is only for npz output; add -O npz");
  }
  if (output.labels_path && !output.label) {
    fail<UsageError>("--labels-out needs --label to name the field");
  }
  if (output.label && !output.labels_path && format != OutputFormat::svmlight) {
    fail<UsageError>("--label has no use without -O svmlight or --labels-out");
  }
  const InputOptions& input = arguments.options.input;
  if (output.label && (input.group_by || input.group_pattern)) {
    fail<UsageError>("--label cannot be used with {}: a group has no single label",
                     input.group_by ? "--group-by" : "--group-pattern");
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
  const auto full =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? path : full.string();
}

void check_outputs_differ(const OutputArguments& output) {
  const std::optional<std::string> rows = output.path.value_or("-");
  std::vector<std::pair<std::string, std::string_view>> taken;
  for (const auto& [option, path] : {std::pair{output.path ? "--output" : "the rows", &rows},
                                     {"--vocabulary-out", &output.vocabulary_path},
                                     {"--ids-out", &output.ids_path},
                                     {"--labels-out", &output.labels_path}}) {
    const auto identity = *path ? output_identity(**path) : std::nullopt;
    if (!identity) continue;
    for (const auto& [other_identity, other] : taken) {
      if (other_identity != *identity) continue;
      fail<UsageError>("{} and {} both go to {}; give each its own file", other, option,
                       **path == "-" ? "stdout" : **path);
    }
    taken.emplace_back(*identity, option);
  }
}

}  // namespace

std::vector<std::string> document_paths(const Arguments& arguments) {
  if (arguments.job == Job::merge || arguments.job == Job::vocab) return {};
  if (arguments.operands.empty()) return {"-"};
  return arguments.operands;
}

std::optional<OutputFormat> requested_format(const OutputArguments& output) {
  if (output.format || !output.path) return output.format;
  std::string path = *output.path;
  for (char& letter : path) letter = static_cast<char>(std::tolower(letter & 0xff));
  for (const auto& [extension, format] : format_extensions) {
    if (path.ends_with(extension)) return format;
  }
  return std::nullopt;
}

void check_usage(const Arguments& arguments) {
  check_operands(arguments);
  check_stdin_is_read_once(arguments);
  if (writes_model(arguments.job)) return;
  check_format_suits(arguments);
  check_outputs_differ(arguments.output);
}

}  // namespace tfidf
