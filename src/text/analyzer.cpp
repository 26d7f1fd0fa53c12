#include "text/analyzer.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "support/budget.hpp"
#include "support/error.hpp"
#include "support/size.hpp"
#include "text/chain.hpp"
#include "text/filters/char_ngrams.hpp"
#include "text/filters/dropping.hpp"
#include "text/filters/elision.hpp"
#include "text/filters/hashing.hpp"
#include "text/filters/ngrams.hpp"
#include "text/filters/phrases.hpp"
#include "text/filters/stemmer.hpp"
#include "text/japanese/builtin_segmenter.hpp"
#include "text/japanese/mecab_dictionary.hpp"
#include "text/revision.hpp"
#include "text/tokenizers/across_words.hpp"
#include "text/tokenizers/run_tokenizer.hpp"
#include "text/tokenizers/term_list.hpp"

namespace tfidf {
namespace {

Folding folding_for(const TermSettings& settings) {
  if (!settings.terms.empty()) return Folding::none;
  if (settings.token_pattern || settings.tokenizer == Tokenizer::sklearn) {
    return settings.keep_case ? Folding::none : Folding::lower;
  }
  if (settings.tokenizer == Tokenizer::whitespace && !settings.char_ngrams) return Folding::none;
  return settings.keep_case ? Folding::normalize : Folding::casefold;
}

WordClass word_class_for(const TermSettings& settings) {
  if (settings.char_ngrams) return WordClass::not_python_space;
  if (settings.tokenizer == Tokenizer::whitespace) return WordClass::not_space;
  return settings.tokenizer == Tokenizer::sklearn ? WordClass::python : WordClass::words;
}

Accents accents_for(const TermSettings& settings) {
  if (!settings.strip_accents) return Accents::keep;
  const bool as_sklearn = settings.token_pattern || settings.tokenizer == Tokenizer::sklearn;
  return as_sklearn ? Accents::strip_all : Accents::strip_optional;
}

Markup markup_for(const TermSettings& settings) {
  if (!uses_word_rules(settings)) return Markup::none;
  if (settings.tokenizer == Tokenizer::tweets) return Markup::tweets;
  if (settings.tokenizer == Tokenizer::logs) return Markup::logs;
  return settings.drop_links ? Markup::words_without_links : Markup::words;
}

std::vector<Regex> compile_patterns(const std::vector<std::string>& patterns,
                                    std::string_view option) {
  std::vector<Regex> compiled;
  compiled.reserve(patterns.size());
  for (const std::string& pattern : patterns) compiled.emplace_back(pattern, option);
  return compiled;
}

}  // namespace

void TermSink::add_runs(const TermRuns& terms) {
  // The union leaves the views uninitialised. Clearing them would cost more than a short document.
  union Views {
    Views() {}  // NOLINT(modernize-use-equals-default)
    std::string_view all[256];
  } views;
  for (std::size_t first = 0; first < terms.size(); first += std::size(views.all)) {
    const std::size_t size = std::min(std::size(views.all), terms.size() - first);
    for (std::size_t at = 0; at < size; ++at) std::construct_at(&views.all[at], terms[first + at]);
    add({views.all, size});
  }
}

struct TermRules::Compiled {
  Compiled(const TermSettings& settings, Budget budget)
      : table(folding_for(settings), word_class_for(settings), accents_for(settings),
              settings.locale.value_or("")),
        markup(markup_for(settings)),
        ignored(compile_patterns(settings.ignore_patterns, "--ignore-pattern")),
        kept(compile_patterns(settings.keep_patterns, "--keep-pattern")),
        elided_language(uses_word_rules(settings) ? settings.stem.value_or("") : ""),
        ngrams(settings.ngrams),
        char_ngrams(settings.char_ngrams),
        phrases(settings.phrases),
        across_words(settings.across_words),
        min_length(settings.min_length),
        hashed_columns(settings.hash) {
    if (settings.token_pattern) {
      const std::size_t captures =
          token_pattern.emplace(*settings.token_pattern, "--token-pattern").capture_count();
      if (captures > 1) {
        fail<UsageError>(
            "--token-pattern has {} captures, and a term can be only one; write the "
            "other groups as (?:...)",
            captures);
      }
    }
    if (settings.stem) {
      const Stemming::Input input{
          .has_tags = markup == Markup::tweets || markup == Markup::logs,
          .has_capitals = !table.lowers() || table.accents() == Accents::strip_all};
      const Budget stems = budget.take_one_in(64, 8 * mebibyte);
      stemming.emplace(*settings.stem, input, std::max(stems.bytes(), mebibyte));
    }
    if (!settings.terms.empty()) term_list.emplace(settings.terms);
    if (!settings.stop_words.empty()) {
      stop_words = fold_stop_words(settings.stop_words, table, markup);
    }
    if (settings.segmenter == Segmenter::mecab) mecab.emplace(settings);
    if (settings.segmenter == Segmenter::builtin) builtin.emplace(settings);
  }

  std::unique_ptr<Analyzer> make_tokenizer(std::size_t longest_run) const {
    if (term_list) return term_list->make_finder();
    if (token_pattern) return make_pattern_tokenizer(*token_pattern, table);
    if (across_words) return make_ngrams_across_words(*char_ngrams, table);
    auto tokenizer =
        std::make_unique<RunTokenizer>(table, markup, mecab ? mecab->make_cutter(table) : nullptr,
                                       Normalizer::default_window, longest_run);
    if (builtin) tokenizer->use(*builtin);
    return tokenizer;
  }

  WordRules make_word_rules() const {
    WordRules rules;
    if (auto rule = make_elision_rule(elided_language)) rules.add(std::move(rule));
    if (stop_words) rules.add(make_stop_rule(*stop_words));
    if (stemming) rules.add(stemming->make_rule());
    if (min_length > 1) rules.add(make_length_rule(min_length));
    return rules;
  }

  std::unique_ptr<Analyzer> make_analyzer(std::size_t longest_run, WordRules* left_over) const {
    Chain::Steps steps{MatchMerger(ignored), MatchMerger(kept), make_tokenizer(longest_run)};
    const bool has_char_ngrams = char_ngrams && !across_words;
    const bool word_by_word = kept.empty() && !has_char_ngrams && ngrams.max == 1;
    WordRules rules = make_word_rules();
    if (phrases) {
      PhraseFilters filters = make_phrase_filters(ngrams, std::exchange(rules, {}));
      steps.word_filters.push_back(std::move(filters.words));
      steps.term_filters.push_back(std::move(filters.terms));
    } else if (!word_by_word && !rules.empty()) {
      steps.word_filters.push_back(make_rule_filter(std::exchange(rules, {})));
    }
    if (has_char_ngrams) steps.word_filters.push_back(make_char_ngrams(*char_ngrams));
    if (ngrams.max > 1 && !phrases) steps.term_filters.push_back(make_word_ngrams(ngrams));
    if (hashed_columns) rules.add(make_hashing_rule(*hashed_columns));
    if (word_by_word && left_over != nullptr) *left_over = std::exchange(rules, {});
    if (!rules.empty()) steps.term_filters.push_back(make_rule_filter(std::move(rules)));

    if (ignored.empty() && word_by_word && steps.term_filters.empty()) {
      return std::move(steps.tokenizer);
    }
    return std::make_unique<Chain>(std::move(steps));
  }

  CharTable table;
  Markup markup;
  std::vector<Regex> ignored;
  std::vector<Regex> kept;
  std::optional<Regex> token_pattern;
  std::optional<TermList> term_list;
  std::optional<MecabDictionary> mecab;
  std::optional<BuiltinSegmenter> builtin;
  std::optional<WordList> stop_words;
  std::optional<Stemming> stemming;
  std::string elided_language;
  NgramRange ngrams;
  std::optional<NgramRange> char_ngrams;
  bool phrases;
  bool across_words;
  unsigned min_length;
  std::optional<std::uint32_t> hashed_columns;
};

TermRules::TermRules(const TermSettings& settings, std::size_t budget)
    : compiled_(std::make_unique<Compiled>(settings, budget)) {}

TermRules::~TermRules() = default;

std::unique_ptr<Analyzer> TermRules::make_analyzer(std::size_t longest_run) const {
  return compiled_->make_analyzer(longest_run, nullptr);
}

std::unique_ptr<Analyzer> TermRules::make_analyzer(std::size_t longest_run,
                                                   WordRules& left_over) const {
  return compiled_->make_analyzer(longest_run, &left_over);
}

std::string TermRules::dictionary_identity() const {
  if (compiled_->builtin) return BuiltinSegmenter::identity();
  return compiled_->mecab ? compiled_->mecab->identity() : "";
}

std::size_t TermRules::memory() const {
  return (compiled_->term_list ? compiled_->term_list->memory() : 0) +
         (compiled_->stop_words ? compiled_->stop_words->memory() : 0) +
         (compiled_->stemming ? compiled_->stemming->memory() : 0);
}

}  // namespace tfidf
