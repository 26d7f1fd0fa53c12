#include "cli/option_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "options/presets.hpp"
#include "options/spelling.hpp"
#include "output/output.hpp"

namespace tfidf {
namespace {

/// Whether the option always has a value, which the command's `Defaults` or a model decides.
bool has_derived_default(const Command& command, const Option& option) {
  if (option.value.empty() || command.own_option(option.name) != nullptr) return false;
  const std::vector<Option>& weights = weight_options().options;
  return option.name == "tokenizer" || option.name == "segmenter" ||
         std::ranges::find(weights, option.name, &Option::name) != weights.end();
}

bool always_reads_model(const Command& command) {
  return command.needs_model || command.operands == Operands::models;
}

}  // namespace

bool may_read_model(const Command& command) {
  const std::vector<const Option*> listed = command.listed_options();
  return always_reads_model(command) ||
         std::ranges::find(listed, "model", &Option::name) != listed.end();
}

std::optional<std::string> default_value(const Command& command, const Option& option) {
  if (!has_derived_default(command, option) || always_reads_model(command)) return std::nullopt;
  const Defaults& defaults = command.defaults;
  const PresetRow& preset = preset_row(defaults.formula);
  if (const auto& saved = option.binding.saved) {
    return saved->show({.terms = {.tokenizer = defaults.tokenizer, .segmenter = Segmenter::builtin},
                        .formula = preset.formula});
  }
  // The only other such option is --preset. A typed preset also sets its tokenizer, but a default
  // one does not, so the tokenizer is spelled out.
  if (!preset.tokenizer) return spell(defaults.formula);
  return fmt::format("{} -t {}", spell(defaults.formula), spell(defaults.tokenizer));
}

std::string summary_for(const Command& command, const Option& option) {
  if (!has_derived_default(command, option)) return std::string(option.summary);
  const auto value = default_value(command, option);
  if (!value) return fmt::format("{} (default: the model's)", option.summary);
  return fmt::format("{} (default `{}`{})", option.summary, *value,
                     may_read_model(command) ? ", or the model's" : "");
}

std::vector<std::string_view> choices_for(const Command& command, const Option& option) {
  std::vector<std::string_view> choices = option.binding.choices;
  if (option.name == "output-format") {
    std::erase_if(choices, [&](std::string_view name) {
      if (name == "records") return command.records == RecordChoice::none;
      return command.product == Product::listing && output_format(name).write_listing == nullptr;
    });
  }
  return choices;
}

}  // namespace tfidf
