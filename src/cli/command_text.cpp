#include "cli/command_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include "commands/common/command.hpp"
#include "commands/common/shared_options.hpp"
#include "commands/common/usage.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

std::string shell_word(std::string_view word) {
  const auto is_plain = [](unsigned char byte) {
    return (byte >= '0' && byte <= '9') || (byte >= 'a' && byte <= 'z') ||
           (byte >= 'A' && byte <= 'Z') ||
           std::string_view("%+,-./:=@_").find(static_cast<char>(byte)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  std::string quoted = "'";
  for (const char byte : printable(word)) quoted += byte == '\'' ? "'\\''" : std::string(1, byte);
  return quoted + "'";
}

bool shapes_the_answer(const Option& option) {
  const auto is_in = [&](const OptionGroup& group) {
    return std::ranges::find(group.options, option.name, &Option::name) != group.options.end();
  };
  return option.binding.file != FileUse::written && option.name != "output-format" &&
         !is_in(resource_options()) && !is_in(running_options());
}

}  // namespace

std::string command_text(const Arguments& arguments, const FileNames& file_names) {
  std::string line = "tfidf";
  if (!arguments.command->name.empty()) line.append(" ").append(arguments.command->name);
  for (const auto& [option, text] : arguments.given) {
    if (!shapes_the_answer(*option)) continue;
    line += option->letter != 0 ? fmt::format(" -{}", option->letter)
                                : fmt::format(" --{}", option->name);
    if (!option->value.empty()) line.append(" ").append(shell_word(file_names.shorten(text)));
  }
  const auto has_dash = [](const std::string& word) { return word.size() > 1 && word[0] == '-'; };
  if (std::ranges::any_of(arguments.operands, has_dash)) line += " --";
  for (const std::string& operand : arguments.operands) {
    line.append(" ").append(shell_word(file_names.shorten(operand)));
  }
  return line;
}

std::string input_text(const Arguments& arguments, const FileNames& file_names) {
  constexpr std::size_t most_named = 4;
  std::vector<std::string> paths = document_paths(arguments);
  if (paths.empty()) paths.push_back(arguments.text_of("model").value_or(""));
  if (const auto other_side = arguments.text_of("to")) paths.push_back(*other_side);
  std::string names;
  for (std::size_t index = 0; index < std::min(paths.size(), most_named); ++index) {
    names.append(index > 0 ? ", " : "");
    names.append(paths[index] == "-" ? "stdin" : file_names.shorten(paths[index]));
  }
  if (paths.size() > most_named) names += fmt::format(" and {} more", paths.size() - most_named);
  return names;
}

}  // namespace tfidf
