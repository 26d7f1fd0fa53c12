// The options that several commands have, and the library has not. options/table/ has the others.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "options/spelling.hpp"
#include "options/table/option.hpp"
#include "output/output.hpp"

namespace tfidf {

enum class ProgressMode { automatic, always, never };

template <>
inline constexpr auto value_names<ProgressMode> = name_list("auto", "always", "never");

struct OutputArguments {
  const OutputFormat* format = nullptr;
  bool records = false;  ///< set by `choose_records_output`, which leaves `format` null
  int precision = OutputStyle().precision;
  bool float32 = false;
  bool csv_verbatim = false;
  bool csv_bom = false;
  std::optional<std::string> label;
  std::vector<std::string> show;
};

struct RunArguments {
  std::optional<std::string> model;
  ProgressMode progress = ProgressMode::automatic;
  bool stats = false;
  bool quiet = false;
  bool help = false;
  bool brief_help = false;  ///< it was asked for as -h
  bool version = false;
};

const OptionGroup& output_options();
const OptionGroup& row_options();
const OptionGroup& model_options();
const OptionGroup& running_options();

/// All groups, in the order of the manual.
std::span<const OptionGroup* const> shared_groups();

}  // namespace tfidf
