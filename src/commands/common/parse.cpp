#include "commands/common/parse.hpp"

#include <unistd.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>

#include "commands/common/command.hpp"
#include "commands/common/shared_options.hpp"
#include "options/table/suggest.hpp"
#include "support/error.hpp"

namespace tfidf {
namespace {

namespace po = boost::program_options;

/// Every option by name. Those of other commands are known too, so that a message can say whose
/// they are.
class KnownOptions {
 public:
  explicit KnownOptions(const Command& command) {
    for (const Option* option : command.listed_options()) add(*option, true);
    for (const OptionGroup* group : shared_groups()) {
      for (const Option& option : group->options)
        add(option, command.tolerated.has(*group, option));
    }
    for (const Command& other : all_commands()) {
      for (const Option& option : other.own) add(option, false);
    }
  }

  struct Known {
    const Option* option;
    bool accepted;
  };

  /// Takes "--top" or "-k". Null if there is no such option.
  const Known* find(std::string_view spelling) const {
    const bool is_long = spelling.starts_with("--");
    if (!is_long && (spelling.size() != 2 || spelling[0] != '-')) return nullptr;
    const auto found = std::ranges::find_if(known_, [&](const Known& known) {
      return is_long ? known.option->name == spelling.substr(2)
                     : known.option->letter == spelling[1];
    });
    return found == known_.end() ? nullptr : &*found;
  }

  std::span<const std::string_view> names() const { return names_; }

  po::options_description describe() const {
    po::options_description description;
    for (const Known& known : known_) {
      std::string names(known.option->name);
      if (known.option->letter != 0) names += {',', known.option->letter};
      description.add_options()(names.c_str(), new po::untyped_value(known.option->value.empty()));
    }
    return description;
  }

 private:
  void add(const Option& option, bool accepted) {
    if (std::ranges::find(names_, option.name) != names_.end()) return;
    names_.push_back(option.name);
    known_.push_back({&option, accepted});
  }

  std::vector<Known> known_;
  std::vector<std::string_view> names_;
};

bool looks_like_option(const std::string& word) {
  return word.size() > 1 && word[0] == '-';
}

[[noreturn]] void refuse_unknown_option(const KnownOptions& known, std::string_view word) {
  word = word.substr(0, word.find('='));
  const std::string_view name = word.substr(std::min(word.find_first_not_of('-'), word.size()));
  if (const auto near = name.size() > 1 ? nearest(name, known.names()) : std::nullopt) {
    fail<UsageError>("unknown option {}; did you mean --{}?", word, *near);
  }
  fail<UsageError>("unknown option {}; see tfidf --help", word);
}

/// Takes over two cases from Boost. As with getopt, the word after an option is its value even if
/// it starts with a dash, as numbers and patterns may. And a run of operands goes in one step,
/// because Boost takes quadratic time over the thousands that a shell glob can give.
std::vector<po::option> take_values_and_operands(const KnownOptions& known,
                                                 std::vector<std::string>& words) {
  std::vector<po::option> taken;
  auto end = std::find_if(words.begin(), words.end(), looks_like_option);
  for (auto word = words.begin(); word != end; ++word) taken.push_back({"", {*word}});
  if (taken.empty()) {
    const std::string& word = words.front();
    // "-top" would otherwise be read as "-t op".
    if (word.size() > 3 && known.find('-' + word) != nullptr) {
      refuse_unknown_option(known, word);
    }
    const auto* const found = known.find(word);
    if (found == nullptr || found->option->value.empty()) return taken;
    const Option& option = *found->option;
    if (words.size() < 2) fail<UsageError>("{} needs a value: {}", word, option.synopsis());
    taken.push_back({std::string(option.name), {words[1]}});
    end += 2;
  }
  words.erase(words.begin(), end);
  return taken;
}

std::vector<po::option> split_words(const KnownOptions& known,
                                    const std::vector<std::string>& words) {
  namespace style = po::command_line_style;
  const po::options_description description = known.describe();
  try {
    return po::command_line_parser(words)
        .options(description)
        .style(style::unix_style & ~style::allow_guessing)
        .extra_style_parser([&](auto& rest) { return take_values_and_operands(known, rest); })
        .run()
        .options;
  } catch (const po::unknown_option& error) {
    refuse_unknown_option(known, error.get_option_name());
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

void apply_option(const KnownOptions& known, const po::option& given, Arguments& arguments) {
  const KnownOptions::Known& found = *known.find("--" + given.string_key);
  const Option& option = *found.option;
  if (!found.accepted) {
    fail<UsageError>("--{} is not for {}; use it with {}", option.name, arguments.command->title(),
                     commands_with(option.name));
  }
  arguments.set(option, given.value.empty() ? "" : given.value.front());
  if (option.name == "help") {
    arguments.get<RunArguments>().brief_help =
        std::ranges::count(given.original_tokens, "--help") == 0;
  }
}

}  // namespace

Arguments parse_arguments(std::vector<std::string> words) {
  const Command* const named = words.empty() ? nullptr : find_command(words.front());
  if (named != nullptr) words.erase(words.begin());
  const Command& command = named != nullptr ? *named : all_commands().front();
  Arguments arguments;
  arguments.command = &command;
  const KnownOptions known(command);
  const std::vector<po::option> options = split_words(known, words);
  for (const po::option& option : options) {
    if (option.string_key.empty()) arguments.operands.push_back(option.value.front());
  }
  if (command.name.empty() && !arguments.operands.empty()) {
    check_not_a_command(arguments.operands.front());
  }
  for (const po::option& option : options) {
    if (!option.string_key.empty()) apply_option(known, option, arguments);
  }
  return arguments;
}

}  // namespace tfidf
