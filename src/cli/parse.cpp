#include "cli/parse.hpp"

#include <unistd.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>

#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/suggest.hpp"
#include "support/error.hpp"

namespace tfidf {
namespace {

namespace po = boost::program_options;

po::options_description describe_flags() {
  po::options_description description;
  for_each_flag([&](const Flag& flag) {
    std::string names(flag.name);
    if (flag.letter != 0) names += {',', flag.letter};
    description.add_options()(names.c_str(), new po::untyped_value(flag.value.empty()));
  });
  return description;
}

bool looks_like_option(const std::string& word) {
  return word.size() > 1 && word[0] == '-';
}

[[noreturn]] void refuse_unknown_option(std::string_view word) {
  word = word.substr(0, word.find('='));
  std::vector<std::string_view> names;
  for_each_flag([&](const Flag& flag) { names.push_back(flag.name); });
  const std::string_view name = word.substr(std::min(word.find_first_not_of('-'), word.size()));
  if (const auto near = name.size() > 1 ? nearest(name, names) : std::nullopt) {
    fail<UsageError>("unknown option {}; did you mean --{}?", word, *near);
  }
  fail<UsageError>("unknown option {}; see tfidf --help", word);
}

/// Takes over two cases from Boost. As with getopt, the word after an option is its value even if
/// it starts with a dash, as numbers and patterns may. And a run of operands goes in one step,
/// because Boost takes quadratic time over the thousands that a shell glob can give.
std::vector<po::option> take_values_and_operands(std::vector<std::string>& words) {
  std::vector<po::option> taken;
  auto end = std::find_if(words.begin(), words.end(), looks_like_option);
  for (auto word = words.begin(); word != end; ++word) taken.push_back({"", {*word}});
  if (taken.empty()) {
    const std::string& word = words.front();
    // "-top" would otherwise be read as "-t op".
    if (word.size() > 3 && find_flag('-' + word) != nullptr) {
      refuse_unknown_option(word);
    }
    const Flag* const flag = find_flag(word);
    if (flag == nullptr || flag->value.empty()) return taken;
    if (words.size() < 2) fail<UsageError>("{} needs a value: {}", word, flag_signature(*flag));
    taken.push_back({std::string(flag->name), {words[1]}});
    end += 2;
  }
  words.erase(words.begin(), end);
  return taken;
}

std::vector<po::option> split_words(const std::vector<std::string>& words) {
  namespace style = po::command_line_style;
  const po::options_description description = describe_flags();
  try {
    return po::command_line_parser(words)
        .options(description)
        .style(style::unix_style & ~style::allow_guessing)
        .extra_style_parser(take_values_and_operands)
        .run()
        .options;
  } catch (const po::unknown_option& error) {
    refuse_unknown_option(error.get_option_name());
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
}

/// A first operand that is no file, but is or nearly is a command, was meant as one.
void check_not_a_command(const std::string& operand) {
  if (access(operand.c_str(), F_OK) == 0) return;
  for (const Command& command : all_commands().subspan(1)) {
    if (operand == command.name) {
      fail<UsageError>("the command must come first: {}", command.synopsis);
    }
    if (edit_distance(operand, command.name) <= (command.name.size() + 3) / 6) {
      fail<UsageError>("{}: no such file or command; did you mean tfidf {}?", operand,
                       command.name);
    }
  }
}

void apply_option(const po::option& option, Arguments& arguments) {
  const Flag& flag = *find_flag("--" + option.string_key);
  if (!flag.scope.offered.has(arguments.job) && !flag.scope.tolerated.has(arguments.job)) {
    fail<UsageError>("--{} is not for {}; use it with {}", flag.name, list_jobs({arguments.job}),
                     list_jobs(flag.scope.offered));
  }
  const std::string text = option.value.empty() ? "" : option.value.front();
  try {
    flag.binding.store(arguments, text);
  } catch (const UsageError& error) {
    fail<UsageError>("--{} \"{}\": {}", flag.name, text, error.what());
  }
}

}  // namespace

Arguments parse_arguments(std::vector<std::string> words) {
  Arguments arguments;
  if (const Command* command = words.empty() ? nullptr : find_command(words.front())) {
    arguments.job = command->job;
    words.erase(words.begin());
  }
  const std::vector<po::option> options = split_words(words);
  for (const po::option& option : options) {
    if (option.string_key.empty()) arguments.operands.push_back(option.value.front());
  }
  if (arguments.job == Job::weigh && !arguments.operands.empty()) {
    check_not_a_command(arguments.operands.front());
  }
  for (const po::option& option : options) {
    if (!option.string_key.empty()) apply_option(option, arguments);
  }
  return arguments;
}

}  // namespace tfidf
