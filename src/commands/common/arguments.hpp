#pragma once

#include <string>
#include <vector>

#include "options/table/option.hpp"

namespace tfidf {

struct Command;

/// A command line as it was typed: values are parsed, but not yet checked against each other.
struct Arguments : OptionValues {
  const Command* command = nullptr;
  std::vector<std::string> operands;
};

}  // namespace tfidf
