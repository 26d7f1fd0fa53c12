// Options resolved once into checked values. All that follows trusts them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "options/term_settings.hpp"
#include "options/word_list.hpp"
#include "tfidf/options.hpp"

namespace tfidf {

struct Formula {
  Tf tf = Tf::relative;
  Idf idf = Idf::plain;
  double idf_offset = 0;
  LogBase log_base = LogBase::ten;
  Norm norm = Norm::none;
  double k1 = 1.2;
  double b = 0.75;
  bool count_blank = false;
};

/// Names the rule that leaves a term out, for messages. The name is empty if the term may stay.
using TermExclusion = std::function<std::string_view(std::string_view term)>;

/// Which terms are kept.
struct TermLimits {
  std::optional<DfLimit> min_df;
  std::optional<DfLimit> max_df;
  std::optional<std::uint64_t> max_features;
  std::shared_ptr<const WordList> vocabulary;  ///< null without --vocabulary
  TermExclusion exclusion;  ///< may be empty; a corpus sets it, and no model keeps it
};

/// How text is rewritten as it is read. `resolve` copies it to `Settings::input` for the reader.
struct Cleaning {
  bool unescape = false;
  bool strip_html = false;
  bool is_log = false;  ///< whether it was read with `-f log`, which only `rare` takes from a model

  void add(const Cleaning& other) {
    unescape = unescape || other.unescape;
    strip_html = strip_html || other.strip_html;
    is_log = is_log || other.is_log;
  }
};

/// The settings that a model keeps. Its term settings are fixed. Later options may add to its
/// cleaning, and override the rest.
struct Recipe {
  TermSettings terms;
  Formula formula;
  TermLimits limits;
  Cleaning cleaning;
  bool from_pruned_model = false;  ///< then `terms.terms` may lack some that the fit was given
};

struct Resources {
  unsigned threads = 1;
  std::size_t memory = 0;
  std::string temp_dir;
};

struct Settings : Recipe {
  InputOptions input;
  std::optional<std::uint64_t> top;
  bool keep_unseen = false;
  bool prune = false;
  Resources resources;

  bool grouped() const { return input.group_by || input.group_pattern; }
};

/// When a command reads with `-f log` though no format was given.
enum class LogDefault {
  never,
  if_recognised,  ///< if the input has a logger's times or levels
  usually,        ///< unless it is a table, tweets, or JSON other than JSON Lines
};

/// What a command uses where no option, preset or model decides.
struct Defaults {
  Tokenizer tokenizer = Tokenizer::words;
  Preset formula = Preset::textbook;  ///< only its formula is used, and not its tokenizer
  bool keep_links = false;
  bool auto_stop_words = false;
  LogDefault log = LogDefault::never;
};

/// What options are resolved for.
struct Purpose {
  bool writes_model = false;
  Defaults defaults;
};

/// Fills in the defaults that affinity and cgroups allow, and lowers a budget that is more than the
/// process could ever have. Throws `UsageError`.
Resources resolve(const ResourceOptions& options);

/// Throws `UsageError` for options that are out of range, do not suit the purpose, or contradict
/// each other or `model`, and `Error` for a list that cannot be read or passes 1/8 of the budget.
Settings resolve(const Options& options, const Purpose& purpose = {},
                 const Recipe* model = nullptr);

struct NamedRecipe {
  std::string name;  ///< the model's, for messages
  Recipe recipe;
};

/// For `merge`: throws `Error` if the two models differ in their term options, or in a default
/// that `options` do not override.
void check_mergeable(const NamedRecipe& first, const NamedRecipe& other, const Options& options);

/// A recipe as a model file holds it. Equal recipes give equal bytes.
std::string encode(const Recipe& recipe);

/// Throws `Error`, without a file name, unless the bytes are a valid recipe.
Recipe decode_recipe(std::string_view bytes);

}  // namespace tfidf
