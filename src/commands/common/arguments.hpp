#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "options/table/option.hpp"

namespace tfidf {

struct Command;

struct GivenOption {
  const Option* option;
  std::string text;
};

/// A command line as it was typed: values are parsed, but not yet checked against each other.
struct Arguments : OptionValues {
  const Command* command = nullptr;
  std::vector<std::string> operands;
  std::vector<GivenOption> given;  ///< of an option that is not repeatable, only the last
  std::vector<std::string> notes;  ///< for the user, about how the line was understood

  /// The last text given for an option, by its name without the dashes.
  std::optional<std::string> text_of(std::string_view name) const {
    std::optional<std::string> text;
    for (const GivenOption& one : given) {
      if (one.option->name == name) text = one.text;
    }
    return text;
  }

  bool has(std::string_view name) const { return text_of(name).has_value(); }
};

}  // namespace tfidf
