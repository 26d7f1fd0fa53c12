// The one declaration of an option. The parser, --help, the man page, the shell completions,
// docs/options.md and the options in a model file are all made from it. In its texts, backquotes
// mark what is typed literally.
#pragma once

#include <any>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <typeindex>
#include <vector>

#include "tfidf/options.hpp"

namespace tfidf {

struct Option;
struct Recipe;

struct GivenOption {
  const Option* option;
  std::string text;
};

/// Parsed values that are not yet checked against each other: the library's `Options`, and one
/// value of each struct in which an analysis or a command keeps options of its own.
class OptionValues {
 public:
  Options options;
  std::vector<GivenOption> given;  ///< of an option that is not repeatable, only the last

  /// Parses the text, and stores its value. Throws `UsageError`.
  void set(const Option& option, const std::string& text);

  /// The last text given for an option, by its name without the dashes.
  std::optional<std::string> text_of(std::string_view name) const;
  bool has(std::string_view name) const { return text_of(name).has_value(); }

  template <class Part>
  Part& get() {
    if constexpr (std::is_same_v<Part, InputOptions> || std::is_same_v<Part, TermOptions> ||
                  std::is_same_v<Part, WeightOptions> || std::is_same_v<Part, ResourceOptions>) {
      return std::get<Part&>(
          std::tie(options.input, options.terms, options.weights, options.resources));
    } else {
      std::any& part = parts_[typeid(Part)];
      return part.has_value() ? *std::any_cast<Part>(&part) : part.emplace<Part>();
    }
  }

  /// A command's struct, with its defaults if none of its options was given.
  template <class Part>
  const Part& get() const {
    static const Part defaults{};
    const auto found = parts_.find(typeid(Part));
    return found == parts_.end() ? defaults : *std::any_cast<Part>(&found->second);
  }

 private:
  std::map<std::type_index, std::any> parts_;
};

/// How an option becomes a setting of a `Recipe`, which a model keeps.
struct SavedSetting {
  int position;  ///< its place in a model file; a new option takes the next unused number

  /// Copies the option to the recipe if it was given. Null for a list that `resolve` has to read.
  void (*apply)(Recipe& recipe, const Options& options);

  /// Empty for a setting that is not in use.
  std::string (*encode)(const Recipe& recipe);
  void (*decode)(Recipe& recipe, std::string_view name, std::string_view text);

  /// The value as a message shows it.
  std::string (*show)(const Recipe& recipe);
};

/// What is done with the file that an option names.
enum class FileUse { none, read, written };

/// How an option's text becomes a value. binding.hpp has the ways to make one.
struct Binding {
  /// Throws `UsageError` that says what was expected, without naming the option.
  void (*store)(OptionValues& values, std::string_view text);
  std::vector<std::string_view> choices;  ///< empty unless the value is one of a few
  bool repeatable = false;
  FileUse file = FileUse::none;
  std::optional<SavedSetting> saved;
};

struct Option {
  std::string_view name;
  char letter;             ///< 0 if it has no short form
  std::string_view value;  ///< the placeholder; empty for a switch
  Binding binding;
  /// Without the default, if `Defaults` or a model decides that. For a shared option, it must fit
  /// on one line of --help.
  std::string_view summary;
  std::string_view details;  ///< for the man page, and for --help where it gives the option in full

  /// "-k, --top K".
  std::string synopsis() const;
};

/// Options that several commands share.
struct OptionGroup {
  std::string_view title;
  std::string_view introduction;  ///< for the man page and `tfidf --help`
  std::vector<Option> options;
};

/// A choice among the shared options: whole groups, and single options by name.
struct SharedOptions {
  std::vector<const OptionGroup& (*)()> groups;
  std::vector<std::string_view> names;

  bool has(const OptionGroup& group, const Option& option) const;
};

/// An option of the group with another summary, for a command in which it means something else.
Option reworded(const OptionGroup& group, std::string_view name, std::string_view summary);

/// Makes a limit such as `--min-df 7%` include the terms that lie exactly on it.
void make_percentages_exact(OptionValues& values);

const OptionGroup& document_options();
const OptionGroup& grouping_options();
const OptionGroup& term_options();
const OptionGroup& weight_options();
const OptionGroup& limit_options();
const OptionGroup& resource_options();

}  // namespace tfidf
