#include "options/settings.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "options/checks.hpp"
#include "options/formula_note.hpp"
#include "options/list_file.hpp"
#include "options/presets.hpp"
#include "options/recipe_bytes.hpp"
#include "options/spelling.hpp"
#include "options/stop_lists.hpp"
#include "options/table/saved_setting.hpp"
#include "support/budget.hpp"
#include "support/error.hpp"

namespace tfidf {
namespace {

/// Leaves room for more documents than any run can read, even in a signed 64-bit column.
constexpr std::uint64_t largest_first_id = 1'000'000'000'000'000'000;

/// Copies each option of the group that was given to its setting.
void apply_options(const OptionGroup& group, const Options& options, Recipe& recipe) {
  for (const Option& option : group.options) {
    const auto& saved = option.binding.saved;
    if (saved && saved->apply != nullptr) saved->apply(recipe, options);
  }
}

void append_words(const WordList& list, std::vector<std::string>& words) {
  words.reserve(words.size() + list.size());
  for (std::size_t position = 0; position < list.size(); ++position) {
    words.emplace_back(list[position]);
  }
}

std::vector<std::string> gather_terms(const TermOptions& options, std::size_t list_bytes) {
  std::vector<std::string> terms = options.terms;
  if (!options.terms_file) return terms;
  WordList list;
  read_list(*options.terms_file, ListKind::terms, list_bytes, list);
  if (list.size() == 0) fail("{}: the --terms-file list is empty", *options.terms_file);
  append_words(list, terms);
  return terms;
}

/// The values of --stop-words, one name each. A value is a path unless all its parts are names.
std::vector<std::string> stop_word_sources(const TermOptions& options) {
  const auto is_name = [](const std::string& part) {
    return part == "auto" || part == "none" || built_in_stop_list(part);
  };
  std::vector<std::string> sources;
  for (const std::string& value : options.stop_words) {
    std::vector<std::string> parts(1);
    for (const char byte : value) {
      if (byte == ',') {
        parts.emplace_back();
      } else {
        parts.back() += byte;
      }
    }
    if (!std::ranges::all_of(parts, is_name)) parts = {value};
    sources.insert(sources.end(), parts.begin(), parts.end());
  }
  return sources;
}

void override_stop_words(TermSettings& terms, const TermOptions& options, std::size_t list_bytes) {
  std::vector<std::string> sources = stop_word_sources(options);
  terms.auto_stop_words = std::erase(sources, "auto") > 0;
  if (sources.empty() && options.stop_list.empty()) return;
  WordList list;
  for (const std::string& word : options.stop_list) list.add(word);
  for (const std::string& name : sources) {
    if (const auto built_in = built_in_stop_list(name)) {
      for (const std::string_view word : listed_words(*built_in)) list.add(word);
    } else if (name != "none") {
      read_list(name, ListKind::stop_words, list_bytes, list);
    }
  }
  terms.stop_words.clear();
  append_words(list, terms.stop_words);
}

/// Whether nothing speaks against a command's default of --stop-words auto. In a log, "not" and
/// "down" are the news.
bool suits_auto_stop_words(const Recipe& recipe, const TermOptions& options) {
  const TermSettings& terms = recipe.terms;
  return options.stop_words.empty() && options.stop_list.empty() && terms.terms.empty() &&
         !terms.token_pattern && !terms.char_ngrams && !terms.hash && !recipe.limits.vocabulary &&
         terms.tokenizer != Tokenizer::logs;
}

Tokenizer implied_tokenizer(const Options& options, const Defaults& defaults) {
  if (const auto preset = options.weights.preset) {
    if (const auto tokenizer = preset_row(*preset).tokenizer) return *tokenizer;
  }
  if (options.input.format == Format::twitter) return Tokenizer::tweets;
  if (options.input.format == Format::log) return Tokenizer::logs;
  return defaults.tokenizer;
}

/// An implied tokenizer gives way silently, but one that was asked for must have an effect.
void check_tokenizer_is_used(const TermOptions& options) {
  if (!options.tokenizer) return;
  const auto refuse = [&](std::string_view option) {
    fail<UsageError>("--tokenizer {} cannot be used with {}, which replaces it",
                     spell(*options.tokenizer), option);
  };
  if (!options.terms.empty() || options.terms_file) refuse("--terms");
  if (options.token_pattern) refuse("--token-pattern");
  if (options.char_ngrams && options.tokenizer != Tokenizer::words &&
      options.tokenizer != Tokenizer::sklearn) {
    refuse("--char-ngrams");
  }
}

void override_terms(Recipe& recipe, const Options& options, std::size_t list_bytes) {
  apply_options(term_options(), options, recipe);
  // A model keeps these paths, and may be used from any directory.
  const auto make_absolute = [](const std::optional<std::string>& given,
                                std::optional<std::string>& setting) {
    if (given && !given->empty()) setting = std::filesystem::absolute(*given).string();
  };
  make_absolute(options.terms.mecab_dictionary, recipe.terms.mecab_dictionary);
  make_absolute(options.terms.mecab_user_dictionary, recipe.terms.mecab_user_dictionary);
  override_with(recipe.terms.terms, gather_terms(options.terms, list_bytes));
  override_stop_words(recipe.terms, options.terms, list_bytes);
}

/// A dictionary may lie elsewhere on another machine. The jobs compare its contents instead.
std::optional<RecipeDifference> find_term_difference(TermSettings first,
                                                     const TermSettings& other) {
  first.mecab_dictionary = other.mecab_dictionary;
  first.mecab_user_dictionary = other.mecab_user_dictionary;
  return find_difference({.terms = std::move(first)}, {.terms = other});
}

void check_terms_agree(const TermSettings& given, const TermSettings& model) {
  if (const auto difference = find_term_difference(given, model)) {
    fail<UsageError>(
        "--{} conflicts with the model (given: {}; in the model: {}); leave it out, or fit again",
        difference->option, difference->first, difference->second);
  }
}

/// How to make two models match. If they differ only in defaults that changed after 0.2, it names
/// the options that give the old terms.
std::string remedy_for_terms(TermSettings first, TermSettings other) {
  std::string options;
  if (first.drop_links != other.drop_links) options += " --keep-links";
  first.drop_links = other.drop_links;
  const auto [older, newer] = std::minmax(first.segmenter, other.segmenter);
  if (older == Segmenter::icu && newer == Segmenter::builtin) {
    options += " --segmenter icu";
    other.segmenter = first.segmenter;
  }
  if (options.empty() || find_term_difference(first, other))
    return "fit both with the same term options";
  return fmt::format("fit both with{}, as a model from before 0.3 was in effect", options);
}

/// Whether pruning the list `whole` could have left `part`.
bool is_subsequence(const std::vector<std::string>& part, const std::vector<std::string>& whole) {
  auto next = part.begin();
  for (const std::string& term : whole) {
    if (next != part.end() && *next == term) ++next;
  }
  return !part.empty() && next == part.end();
}

/// All but the vocabulary, which has to be read.
void override_weights(Recipe& recipe, const Options& options) {
  if (const auto preset = options.weights.preset) recipe.formula = preset_row(*preset).formula;
  apply_options(weight_options(), options, recipe);
  normalise(recipe.formula);
  apply_options(limit_options(), options, recipe);
}

bool has_vocabulary(const WeightOptions& options) {
  return options.vocabulary || !options.vocabulary_list.empty();
}

std::shared_ptr<const WordList> gather_vocabulary(const WeightOptions& options,
                                                  std::size_t list_bytes) {
  auto list = std::make_shared<WordList>();
  if (options.vocabulary) read_list(*options.vocabulary, ListKind::vocabulary, list_bytes, *list);
  for (const std::string& term : options.vocabulary_list) {
    if (!term.empty()) list->add(term);
  }
  if (list->size() == 0)
    fail("{}: the --vocabulary list is empty", options.vocabulary.value_or("vocabulary"));
  return list;
}

void check_input_options(const InputOptions& input) {
  if (input.first_id > largest_first_id) {
    fail<UsageError>("--first-id {}: must be at most {}", input.first_id, largest_first_id);
  }
  if (!input.group_by && !input.group_pattern) return;
  const std::string_view option = input.group_by ? "--group-by" : "--group-pattern";
  if (input.id) fail<UsageError>("--id cannot be used with {}: a group's id is its key", option);
}

/// One set of options may serve a fit and the transform after it. So a job that writes a model
/// accepts and ignores the options that only shape rows.
void resolve_job_options(Settings& settings, const WeightOptions& options, bool writes_model,
                         bool has_model) {
  if ((options.k1 || options.b) && settings.formula.tf != Tf::bm25) {
    fail<UsageError>("{} needs --tf bm25 or --preset bm25", options.k1 ? "--k1" : "--b");
  }
  if (options.top == 0U) fail<UsageError>("--top must be at least 1");
  if (options.keep_unseen && !has_model && !writes_model) {
    fail<UsageError>("--keep-unseen needs --model: without one, no term is unseen");
  }
  const TermLimits& limits = settings.limits;
  if (options.prune && !writes_model) fail<UsageError>("--prune is only for fit and merge");
  if (options.prune &&
      !(limits.min_df || limits.max_df || limits.max_features || limits.vocabulary)) {
    fail<UsageError>("--prune has nothing to remove; add a limit such as --min-df 2");
  }
  settings.prune = options.prune;
  if (writes_model) return;
  settings.top = options.top;
  settings.keep_unseen = options.keep_unseen;
}

/// A percentage is stored one step of a double outward where that keeps its boundary inside the
/// limit. A model from 0.1 holds the same percentage without the step.
bool are_neighbouring_shares(const std::optional<DfLimit>& first,
                             const std::optional<DfLimit>& second) {
  const double* const one = first ? std::get_if<double>(&*first) : nullptr;
  const double* const other = second ? std::get_if<double>(&*second) : nullptr;
  return one != nullptr && other != nullptr && std::nextafter(*one, *other) == *other;
}

}  // namespace

Settings resolve(const Options& options, const Purpose& purpose, const Recipe* model) {
  Settings settings;
  settings.resources = resolve(options.resources);
  check_input_options(options.input);
  settings.input = options.input;

  Recipe& recipe = settings;
  if (model != nullptr) {
    recipe = *model;
  } else {
    recipe.terms.tokenizer = implied_tokenizer(options, purpose.defaults);
    recipe.terms.drop_links = !purpose.defaults.keep_links;
    recipe.formula = preset_row(purpose.defaults.formula).formula;
  }
  apply_options(document_options(), options, recipe);
  settings.input.unescape = recipe.cleaning.unescape;
  settings.input.strip_html = recipe.cleaning.strip_html;
  const std::size_t list_bytes = Budget(settings.resources.memory).count_of(8);
  check_tokenizer_is_used(options.terms);
  override_weights(recipe, options);
  override_terms(recipe, options, list_bytes);
  // A model that names no segmenter was fitted with ICU, so this default is only for new recipes.
  if (model == nullptr && !options.terms.segmenter && uses_word_rules(recipe.terms)) {
    recipe.terms.segmenter = Segmenter::builtin;
  }
  if (has_vocabulary(options.weights))
    recipe.limits.vocabulary = gather_vocabulary(options.weights, list_bytes);
  if (recipe.terms.auto_stop_words && !purpose.defaults.auto_stop_words) {
    fail<UsageError>(
        "--stop-words auto is only for keywords and cluster; name the languages, as in "
        "english,spanish");
  }
  if (purpose.defaults.auto_stop_words && model == nullptr &&
      suits_auto_stop_words(recipe, options.terms)) {
    recipe.terms.auto_stop_words = true;
  }
  // A model's n-grams were made without their stop words, and the input's must match them.
  recipe.terms.phrases = purpose.defaults.auto_stop_words && model == nullptr &&
                         recipe.terms.ngrams.max > 1 && !recipe.terms.char_ngrams;
  normalise(recipe);
  if (options.terms.keep_links && recipe.terms.tokenizer == Tokenizer::tweets) {
    fail<UsageError>("the tweets tokenizer always drops links; for --keep-links, add -t words");
  }
  if (recipe.from_pruned_model && is_subsequence(model->terms.terms, recipe.terms.terms)) {
    recipe.terms.terms = model->terms.terms;
  }
  if (model != nullptr) check_terms_agree(recipe.terms, model->terms);
  resolve_job_options(settings, options.weights, purpose.writes_model, model != nullptr);
  if (const auto note = formula_note(options.weights, settings.formula); note && options.on_warning)
    options.on_warning(*note);
  return settings;
}

void check_mergeable(const NamedRecipe& first, const NamedRecipe& other, const Options& options) {
  const auto refuse = [&](const RecipeDifference& difference, std::string_view remedy) {
    fail("{}: cannot be merged with {}: --{} differs ({} here, {} there); {}", other.name,
         first.name, difference.option, difference.second, difference.first, remedy);
  };
  if (const auto difference = find_term_difference(first.recipe.terms, other.recipe.terms)) {
    refuse(*difference, remedy_for_terms(first.recipe.terms, other.recipe.terms));
  }
  const auto defaults_left = [&](const Recipe& model) {
    Recipe recipe{.formula = model.formula, .limits = model.limits};
    override_weights(recipe, options);
    if (has_vocabulary(options.weights)) recipe.limits.vocabulary = nullptr;
    return recipe;
  };
  const Recipe ours = defaults_left(first.recipe);
  Recipe theirs = defaults_left(other.recipe);
  if (are_neighbouring_shares(ours.limits.min_df, theirs.limits.min_df)) {
    theirs.limits.min_df = ours.limits.min_df;
  }
  if (are_neighbouring_shares(ours.limits.max_df, theirs.limits.max_df)) {
    theirs.limits.max_df = ours.limits.max_df;
  }
  if (const auto difference = find_difference(ours, theirs)) {
    refuse(*difference, "give merge that option, or a --preset, to settle it");
  }
}

}  // namespace tfidf
