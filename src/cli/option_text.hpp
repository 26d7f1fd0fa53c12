// What an option of the shared tables means in one command. Help, manual and completions use it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "commands/common/command.hpp"

namespace tfidf {

/// The value that the command gives to a setting of the tokenizer or the formula. Nothing for any
/// other option, or if the command always takes it from a model.
std::optional<std::string> default_value(const Command& command, const Option& option);

/// Whether a model can decide the command's defaults for terms and weights.
bool may_read_model(const Command& command);

/// The option's summary, with the default that it has in this command.
std::string summary_for(const Command& command, const Option& option);

/// The option's choices, less those that this command refuses.
std::vector<std::string_view> choices_for(const Command& command, const Option& option);

}  // namespace tfidf
