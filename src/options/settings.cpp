#include "options/settings.hpp"

#include <algorithm>

#include "options/checks.hpp"
#include "options/list_file.hpp"
#include "options/presets.hpp"
#include "options/recipe_bytes.hpp"
#include "options/spelling.hpp"
#include "options/stop_lists.hpp"
#include "support/error.hpp"

namespace tfidf {
namespace {

constexpr std::uint64_t default_rare_documents = 20;

/// Leaves room for more documents than any run can read, even in a signed 64-bit column.
constexpr std::uint64_t largest_first_id = 1'000'000'000'000'000'000;

template <class Setting, class Option>
void override_with(Setting& setting, const std::optional<Option>& option) {
  if (option) setting = *option;
}

void override_with(std::vector<std::string>& setting, const std::vector<std::string>& option) {
  if (!option.empty()) setting = option;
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

std::vector<std::string> gather_stop_words(const TermOptions& options, std::size_t list_bytes) {
  WordList list;
  for (const std::string& name : options.stop_words) {
    if (const auto built_in = built_in_stop_list(name)) {
      for (std::string_view rest = *built_in; !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find(' '));
        list.add(word);
        rest.remove_prefix(word.size() + 1);
      }
    } else {
      read_list(name, ListKind::stop_words, list_bytes, list);
    }
  }
  std::vector<std::string> words;
  append_words(list, words);
  return words;
}

Tokenizer implied_tokenizer(const Options& options, Job job) {
  if (const auto preset = options.weights.preset) {
    if (const auto tokenizer = preset_row(*preset).tokenizer) return *tokenizer;
  }
  if (options.input.format == Format::twitter) return Tokenizer::tweets;
  return job == Job::rare ? Tokenizer::logs : Tokenizer::words;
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

void override_terms(TermSettings& terms, const TermOptions& options, std::size_t list_bytes) {
  override_with(terms.tokenizer, options.tokenizer);
  override_with(terms.terms, gather_terms(options, list_bytes));
  override_with(terms.segmenter, options.segmenter);
  override_with(terms.pos, options.pos);
  override_with(terms.mecab_dictionary, options.mecab_dictionary);
  override_with(terms.mecab_user_dictionary, options.mecab_user_dictionary);
  override_with(terms.token_pattern, options.token_pattern);
  terms.keep_case |= options.keep_case;
  override_with(terms.ignore_patterns, options.ignore_patterns);
  override_with(terms.keep_patterns, options.keep_patterns);
  if (!options.stop_words.empty()) terms.stop_words = gather_stop_words(options, list_bytes);
  override_with(terms.stem, options.stem);
  override_with(terms.ngrams, options.ngrams);
  override_with(terms.char_ngrams, options.char_ngrams);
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

/// All but the vocabulary, which has to be read.
void override_weights(Recipe& recipe, const WeightOptions& options) {
  Formula& formula = recipe.formula;
  if (options.preset) formula = preset_row(*options.preset).formula;
  override_with(formula.tf, options.tf);
  override_with(formula.idf, options.idf);
  override_with(formula.idf_offset, options.idf_offset);
  override_with(formula.log_base, options.log_base);
  override_with(formula.norm, options.norm);
  override_with(formula.k1, options.k1);
  override_with(formula.b, options.b);
  override_with(formula.count_blank, options.count_blank);
  normalise(formula);
  override_with(recipe.limits.min_df, options.min_df);
  override_with(recipe.limits.max_df, options.max_df);
  override_with(recipe.limits.max_features, options.max_features);
}

std::shared_ptr<const WordList> read_vocabulary(const std::string& path, std::size_t list_bytes) {
  auto list = std::make_shared<WordList>();
  read_list(path, ListKind::vocabulary, list_bytes, *list);
  if (list->size() == 0) fail("{}: the --vocabulary list is empty", path);
  return list;
}

void check_input_options(const InputOptions& input, Job job) {
  if (input.first_id > largest_first_id) {
    fail<UsageError>("--first-id {}: must be at most {}", input.first_id, largest_first_id);
  }
  if (!input.group_by && !input.group_pattern) return;
  const std::string_view option = input.group_by ? "--group-by" : "--group-pattern";
  if (input.id) fail<UsageError>("--id cannot be used with {}: a group's id is its key", option);
  if (job == Job::rare) fail<UsageError>("{} cannot be used with rare, which shows lines", option);
}

/// One set of options may serve a fit and the transform after it, so what only shapes rows is
/// accepted, and unused, by the jobs that write none.
void resolve_job_options(Settings& settings, const WeightOptions& options, Job job,
                         bool has_model) {
  if ((options.k1 || options.b) && settings.formula.tf != Tf::bm25) {
    fail<UsageError>("{} needs --tf bm25 or --preset bm25", options.k1 ? "--k1" : "--b");
  }
  if (options.top == 0U) fail<UsageError>("--top must be at least 1");
  if (options.keep_unseen && !has_model && !writes_model(job)) {
    fail<UsageError>("--keep-unseen needs --model: without one, no term is unseen");
  }
  const TermLimits& limits = settings.limits;
  if (options.prune && !writes_model(job)) fail<UsageError>("--prune is only for fit and merge");
  if (options.prune &&
      !(limits.min_df || limits.max_df || limits.max_features || limits.vocabulary)) {
    fail<UsageError>("--prune has nothing to remove; add a limit such as --min-df 2");
  }
  settings.prune = options.prune;
  if (writes_model(job) || job == Job::vocab) return;
  settings.top = options.top;
  if (job == Job::rare && !settings.top) settings.top = default_rare_documents;
  settings.keep_unseen = options.keep_unseen || (job == Job::rare && has_model);
}

}  // namespace

Settings resolve(const Options& options, Job job, const Recipe* model) {
  Settings settings;
  settings.resources = resolve(options.resources);
  check_input_options(options.input, job);
  if (job != Job::merge && job != Job::vocab) settings.input = options.input;

  Recipe& recipe = settings;
  if (model != nullptr) {
    recipe = *model;
  } else {
    recipe.terms.tokenizer = implied_tokenizer(options, job);
  }
  const std::size_t list_bytes = settings.resources.memory / 8;
  check_tokenizer_is_used(options.terms);
  override_weights(recipe, options.weights);
  override_terms(recipe.terms, options.terms, list_bytes);
  if (const auto& path = options.weights.vocabulary) {
    recipe.limits.vocabulary = read_vocabulary(*path, list_bytes);
  }
  normalise(recipe);
  if (model != nullptr) check_terms_agree(recipe.terms, model->terms);
  resolve_job_options(settings, options.weights, job, model != nullptr);
  return settings;
}

void check_mergeable(const NamedRecipe& first, const NamedRecipe& other, const Options& options) {
  const auto refuse = [&](const RecipeDifference& difference, std::string_view remedy) {
    fail("{}: cannot be merged with {}: --{} differs ({} here, {} there); {}", other.name,
         first.name, difference.option, difference.second, difference.first, remedy);
  };
  if (const auto difference = find_term_difference(first.recipe.terms, other.recipe.terms)) {
    refuse(*difference, "fit both with the same term options");
  }
  const auto defaults_left = [&](const Recipe& model) {
    Recipe recipe{.formula = model.formula, .limits = model.limits};
    override_weights(recipe, options.weights);
    if (options.weights.vocabulary) recipe.limits.vocabulary = nullptr;
    return recipe;
  };
  if (const auto difference =
          find_difference(defaults_left(first.recipe), defaults_left(other.recipe))) {
    refuse(*difference, "give merge that option, or a --preset, to settle it");
  }
}

}  // namespace tfidf
