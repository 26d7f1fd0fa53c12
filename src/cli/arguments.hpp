// The command line as it was typed: values are parsed, but not yet checked against each other.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "options/settings.hpp"
#include "options/spelling.hpp"
#include "output/output.hpp"
#include "tfidf/options.hpp"

namespace tfidf {

enum class ProgressMode { automatic, always, never };

template <>
inline constexpr auto value_names<ProgressMode> = name_list("auto", "always", "never");
template <>
inline constexpr auto value_names<OutputFormat> = name_list("tsv", "csv", "jsonl", "dense", "table",
                                                            "npz", "mtx", "svmlight");

/// Significant digits, or `full_precision`.
struct Precision {
  int digits = OutputStyle().precision;
};

struct OutputArguments {
  std::optional<std::string> path;
  std::optional<OutputFormat> format;
  Precision precision;
  bool float32 = false;
  std::optional<std::string> label;
  std::optional<std::string> vocabulary_path;
  std::optional<std::string> ids_path;
  std::optional<std::string> labels_path;
};

struct Arguments {
  Job job = Job::weigh;
  std::vector<std::string> operands;  ///< documents, or the models of `merge`
  std::optional<std::string> model;
  Options options;
  OutputArguments output;
  ProgressMode progress = ProgressMode::automatic;
  bool stats = false;
  bool quiet = false;
  bool help = false;
  bool version = false;
};

}  // namespace tfidf
