#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "cli/help.hpp"
#include "cli/manual/manual.hpp"
#include "cli/option_text.hpp"

namespace tfidf {
namespace {

constexpr std::string_view bash_template = R"sh(# Completion of tfidf for bash.
_tfidf() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} option=${{COMP_WORDS[COMP_CWORD - 1]}} words='' kind=-f
  # bash splits --option=value into three words.
  if [[ $word == = ]]; then
    word=''
  elif [[ $option == = ]]; then
    option=${{COMP_WORDS[COMP_CWORD - 2]}}
  fi
  case $option in
{values}    *)
      if [[ $word == -* ]]; then
        kind=''
        case ${{COMP_WORDS[1]}} in
{options}        esac
      elif ((COMP_CWORD == 1)); then
        words='{commands}'
      fi
      ;;
  esac
  [[ -z $kind ]] || compopt -o filenames 2>/dev/null
  mapfile -t COMPREPLY < <(compgen ${{kind:+"$kind"}} -W "$words" -- "$word")
}}
complete -F _tfidf tfidf
)sh";

constexpr std::string_view zsh_template = R"sh(#compdef tfidf

local -a options commands
local operands='*:file:_files' command=
commands=(
{commands})
if ((CURRENT == 2)); then
  operands='*: :{{_describe command commands; _files}}'
elif [[ -n ${{(M)commands:#${{words[2]}}:*}} ]]; then
  command=$words[2]
  shift words
  ((CURRENT--))
fi
case $command in
{options}esac
_arguments -s -S $options $operands
)sh";

/// What the shell should offer as an option's value.
struct ValueHint {
  std::string words;
  bool files = false;
  bool directories = false;
};

ValueHint hint_for(const Command& command, const Option& option) {
  if (option.name == "stop-words") return {"english japanese", true};
  return {fmt::format("{}", fmt::join(choices_for(command, option), " ")),
          option.value == "FILE" || option.value == "MODEL", option.value == "DIR"};
}

std::map<std::string_view, const Option*> options_by_name() {
  std::map<std::string_view, const Option*> options;
  for (const Command& command : all_commands()) {
    for (const Option* option : command.listed_options()) options.emplace(option->name, option);
  }
  return options;
}

/// A `case` branch for each command, with that of the main job last, as it matches anything.
template <class Branch>
std::string branch_by_command(const Branch& branch) {
  std::string branches;
  for (const Command& command : all_commands().subspan(1)) {
    branches += branch(command.name, command);
  }
  return branches + branch("*", all_commands().front());
}

std::string zsh_description(std::string_view summary) {
  std::string text;
  for (const char letter : without_markup(summary)) {
    if (letter == '\'') text += "'\\'";  // with the letter itself, this closes, escapes and reopens
    if (letter == '[' || letter == ']' || letter == '$') text += '\\';
    text += letter;
  }
  return text;
}

std::string zsh_specification(const Command& command, const Option& option) {
  std::string rest = fmt::format("[{}]", zsh_description(summary_for(command, option)));
  const bool valued = !option.value.empty();
  if (valued) {
    const ValueHint hint = hint_for(command, option);
    std::string action = hint.directories ? "_files -/" : hint.files ? "_files" : " ";
    if (!hint.words.empty()) {
      action = hint.files ? "{compadd " + hint.words + "; _files}" : '(' + hint.words + ')';
    }
    rest += fmt::format(":{}:{}", option.value, action);
  }
  const std::string_view repeat = option.binding.repeatable ? "*" : "";
  std::string lines =
      fmt::format("      '{}--{}{}{}'\n", repeat, option.name, valued ? "=" : "", rest);
  if (option.letter == 0) return lines;
  return lines + fmt::format("      '{}-{}{}{}'\n", repeat, option.letter, valued ? "+" : "", rest);
}

}  // namespace

std::string bash_completion() {
  std::string values;
  for (const auto& [name, found] : options_by_name()) {
    const Option& option = *found;
    if (option.value.empty()) continue;
    const ValueHint hint = hint_for(all_commands().front(), option);
    const std::string_view kind = hint.directories ? "-d" : hint.files ? "-f" : "''";
    values += fmt::format("    {}--{}) words='{}' kind={} ;;\n",
                          option.letter != 0 ? fmt::format("-{} | ", option.letter) : "",
                          option.name, hint.words, kind);
  }
  const std::string options =
      branch_by_command([](std::string_view pattern, const Command& command) {
        std::string names;
        for (const Option* option : command.listed_options())
          names += fmt::format(" --{}", option->name);
        return fmt::format("          {}) words='{}' ;;\n", pattern, names.substr(1));
      });
  std::string commands;
  for (const Command& command : all_commands().subspan(1)) {
    commands += fmt::format(" {}", command.name);
  }
  return fmt::format(bash_template, fmt::arg("values", values), fmt::arg("options", options),
                     fmt::arg("commands", commands.substr(1)));
}

std::string zsh_completion() {
  const std::string options =
      branch_by_command([](std::string_view pattern, const Command& command) {
        std::string specifications;
        for (const Option* option : command.listed_options())
          specifications += zsh_specification(command, *option);
        return fmt::format("  {})\n    options=(\n{}    )\n    ;;\n", pattern, specifications);
      });
  std::string commands;
  for (const Command& command : all_commands().subspan(1)) {
    commands += fmt::format("  '{}:{}'\n", command.name, zsh_description(command.summary));
  }
  return fmt::format(zsh_template, fmt::arg("commands", commands), fmt::arg("options", options));
}

}  // namespace tfidf
