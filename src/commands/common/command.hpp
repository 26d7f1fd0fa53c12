// What a command states about itself. Each is one file in commands/, which the build finds.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "commands/common/arguments.hpp"
#include "options/settings.hpp"

namespace tfidf {

struct Analysis;
struct Invocation;

struct Example {
  std::string_view purpose;
  std::string_view line;
};

/// Commands are listed in this order, and then by name.
enum class Section { main_job, answers, models };

enum class Operands { documents, models, none };
enum class Product { rows, listing, model };

/// Which records `-O records` writes.
enum class RecordChoice {
  none,         ///< the command refuses that format
  listed,       ///< the documents of its listing, in that order
  assigned,     ///< the documents of its assignments
  not_dropped,  ///< all but the repeats that it lists; it is then the default format too
};

struct Command {
  std::string_view name;  ///< empty for the main job
  Section section = Section::answers;
  std::string_view synopsis;
  std::string_view summary;
  std::string_view details;
  std::vector<Example> examples;
  std::vector<std::string_view> essentials;  ///< the options that -h shows on its one screen

  Operands operands = Operands::documents;
  Product product = Product::listing;
  RecordChoice records = RecordChoice::none;
  bool needs_model = false;  ///< --model must be given

  SharedOptions shared;  ///< beside those on resources and running, which every command has

  /// Accepted but not listed, even if `shared` has their group. They add nothing to this command,
  /// but let one set of options serve every step.
  SharedOptions tolerated;

  std::vector<Option> own;  ///< one with the name of a shared option replaces it
  Defaults defaults;

  /// Throws `UsageError`. It may complete the arguments, or take operands that are not files.
  void (*check)(Arguments& arguments) = nullptr;
  void (*run)(Invocation& call) = nullptr;
  const Analysis* analysis = nullptr;  ///< see `for_analysis`

  /// Whether it lists this shared option, in its own words or not.
  bool offers(const OptionGroup& group, const Option& option) const;

  /// Its own options, and then the shared ones that they do not replace.
  std::vector<const Option*> listed_options() const;

  /// Null unless it has an option of its own with this name.
  const Option* own_option(std::string_view option_name) const;

  /// The name, or "the main job".
  std::string_view title() const { return name.empty() ? "the main job" : name; }
};

/// Completes a command that runs an analysis: it gets the analysis's name, options and defaults,
/// and the options on output. Unless it has its own `run`, it answers for the documents.
Command for_analysis(const Analysis& analysis, Command command);

/// The main job comes first.
std::span<const Command> all_commands();

/// Null unless `name` is that of a command.
const Command* find_command(std::string_view name);

/// The commands that list an option of this name, such as "fit or merge".
std::string commands_with(std::string_view option_name);

/// Throws `UsageError` with the command's name, `what` and its synopsis, unless `met`.
void require(const Arguments& arguments, bool met, std::string_view what);

}  // namespace tfidf
