#include "options/checks.hpp"

#include <unicode/uloc.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <utility>

#include "options/spelling.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

constexpr std::uint64_t most_hashed_columns = (std::uint64_t{1} << 31) - 1;

/// Large enough for any use, and small enough that no weight or norm overflows.
constexpr double largest_parameter = 1e6;

using OptionsInUse = std::initializer_list<std::pair<std::string_view, bool>>;

void refuse_beside(std::string_view option, std::string_view reason, OptionsInUse others) {
  for (const auto& [other, used] : others) {
    if (used) fail<UsageError>("{} cannot be used with {}, which {}", other, option, reason);
  }
}

void check_option_text(std::string_view option, std::string_view text) {
  if (text.empty()) fail<UsageError>("{} cannot be empty", option);
  if (!is_utf8(text)) fail<UsageError>("{} must be valid UTF-8", option);
}

void check_option_texts(const TermSettings& terms) {
  for (const auto& [option, list] : {std::pair{"a term of --terms", &terms.terms},
                                     {"a part of speech in --pos", &terms.pos},
                                     {"--ignore-pattern", &terms.ignore_patterns},
                                     {"--keep-pattern", &terms.keep_patterns},
                                     {"a word of --stop-words", &terms.stop_words}}) {
    for (const std::string& text : *list) check_option_text(option, text);
  }
  for (const auto& [option, text] : {std::pair{"--mecab-dictionary", &terms.mecab_dictionary},
                                     {"--mecab-user-dictionary", &terms.mecab_user_dictionary},
                                     {"--token-pattern", &terms.token_pattern},
                                     {"--stem", &terms.stem},
                                     {"--locale", &terms.locale}}) {
    if (*text) check_option_text(option, **text);
  }
}

void check_ngram_range(std::string_view option, NgramRange range) {
  if (range.min < 1 || range.min > range.max || range.max > longest_ngram) {
    fail<UsageError>("{} {}: lengths run from 1 to {}, the shorter first, as in 1-2", option,
                     spell(range), longest_ngram);
  }
}

void check_term_conflicts(const TermSettings& terms) {
  const bool mecab = terms.segmenter == Segmenter::mecab;
  const bool segments = terms.segmenter != Segmenter::icu;
  const std::string segmenter = "--segmenter " + spell(terms.segmenter);
  const OptionsInUse word_options = {
      {segmenter, segments},
      {"--pos", !terms.pos.empty()},
      {"--token-pattern", terms.token_pattern.has_value()},
      {"--stop-words", !terms.stop_words.empty() || terms.auto_stop_words},
      {"--stem", terms.stem.has_value()},
      {"--ngrams", terms.ngrams != NgramRange{}}};
  if (!terms.terms.empty()) {
    constexpr std::string_view reason = "counts strings exactly as typed; try --vocabulary";
    refuse_beside("--terms", reason, word_options);
    refuse_beside("--terms", reason,
                  {{"--char-ngrams", terms.char_ngrams.has_value()},
                   {"--ignore-pattern", !terms.ignore_patterns.empty()},
                   {"--keep-pattern", !terms.keep_patterns.empty()},
                   {"--strip-accents", terms.strip_accents},
                   {"--locale", terms.locale.has_value()},
                   {"--min-length", terms.min_length > 1}});
  }
  if (terms.across_words) {
    if (!terms.char_ngrams) fail<UsageError>("--across-words needs --char-ngrams");
    refuse_beside("--across-words", "makes no words", {{"--min-length", terms.min_length > 1}});
  }
  // Japanese has no letter case, so its code only tells the segmenter what the text is.
  if (terms.locale && !(terms.locale == "ja" && segments) &&
      (terms.keep_case || (terms.tokenizer == Tokenizer::whitespace && !terms.token_pattern))) {
    refuse_beside(terms.keep_case ? "--keep-case" : "-t whitespace", "changes no letter's case",
                  {{"--locale", true}});
  }
  if (terms.char_ngrams) refuse_beside("--char-ngrams", "makes no words", word_options);
  if (terms.token_pattern) {
    refuse_beside("--token-pattern", "cuts the text itself",
                  {{segmenter, segments}, {"--pos", !terms.pos.empty()}});
  }
  if ((segments || !terms.pos.empty()) &&
      (terms.tokenizer == Tokenizer::sklearn || terms.tokenizer == Tokenizer::whitespace)) {
    fail<UsageError>("the {} tokenizer uses no segmenter; for {}, add -t words",
                     spell(terms.tokenizer), segments ? segmenter : "--pos");
  }
  if (!terms.pos.empty() && !segments) {
    fail<UsageError>("--pos needs --segmenter builtin or mecab: icu knows no parts of speech");
  }
  for (const auto& [option, used] :
       OptionsInUse{{"--mecab-dictionary", terms.mecab_dictionary.has_value()},
                    {"--mecab-user-dictionary", terms.mecab_user_dictionary.has_value()}}) {
    if (used && !mecab) fail<UsageError>("{} needs --segmenter mecab", option);
  }
}

/// Reduces a name such as "tr_TR.UTF-8" to its language, which alone decides letter case.
std::string language_of(const std::string& locale) {
  std::array<char, ULOC_LANG_CAPACITY> language{};
  UErrorCode status = U_ZERO_ERROR;
  uloc_getLanguage(locale.c_str(), language.data(), language.size() - 1, &status);
  if (U_FAILURE(status) || *uloc_getISO3Language(language.data()) == '\0') {
    fail<UsageError>("--locale {}: not a language code; use one such as tr, az or lt",
                     excerpt(locale));
  }
  return language.data();
}

void sort_distinct(std::vector<std::string>& words) {
  std::sort(words.begin(), words.end());
  words.erase(std::unique(words.begin(), words.end()), words.end());
}

void keep_first_of_each(std::vector<std::string>& words) {
  WordList seen;
  std::vector<std::string> distinct;
  for (std::string& word : words) {
    if (seen.add(word)) distinct.push_back(std::move(word));
  }
  words = std::move(distinct);
}

void normalise_number(std::string_view option, double& number, double least, double most) {
  if (!(number >= least && number <= most)) {
    fail<UsageError>("{} {}: must be from {} to {}", option, spell(number), least, most);
  }
  if (number == 0) number = 0;  // not -0
}

void normalise_df_limit(std::string_view option, DfLimit& limit, std::int64_t least_count) {
  auto* share = std::get_if<double>(&limit);
  if (share ? !(*share >= 0 && *share <= 1) : std::get<std::int64_t>(limit) < least_count) {
    fail<UsageError>("{} {}: must be a count of at least {}, or a share from 0.0 to 1.0", option,
                     spell(limit), least_count);
  }
  if (share && *share == 0) *share = 0;  // not -0
}

void normalise_limits(TermLimits& limits) {
  if (limits.min_df) normalise_df_limit("--min-df", *limits.min_df, 0);
  if (limits.max_df) normalise_df_limit("--max-df", *limits.max_df, 1);
  if (limits.min_df && limits.max_df && limits.min_df->index() == limits.max_df->index() &&
      *limits.min_df > *limits.max_df) {
    fail<UsageError>("--min-df {} is above --max-df {}, so no term could be kept",
                     spell(*limits.min_df), spell(*limits.max_df));
  }
  if (limits.max_features == 0U) fail<UsageError>("--max-features must be at least 1");
  if (!limits.vocabulary) return;
  for (std::size_t position = 0; position < limits.vocabulary->size(); ++position) {
    check_option_text("a term of --vocabulary", (*limits.vocabulary)[position]);
  }
}

}  // namespace

void normalise(TermSettings& terms) {
  check_option_texts(terms);
  check_ngram_range("--ngrams", terms.ngrams);
  if (terms.char_ngrams) check_ngram_range("--char-ngrams", *terms.char_ngrams);
  if (terms.locale) terms.locale = language_of(*terms.locale);
  check_term_conflicts(terms);
  if (terms.hash && (*terms.hash < 1 || *terms.hash > most_hashed_columns)) {
    fail<UsageError>("--hash {}: must be from 1 to {}", *terms.hash, most_hashed_columns);
  }

  terms.min_length = std::max(terms.min_length, 1U);
  keep_first_of_each(terms.terms);
  sort_distinct(terms.pos);
  sort_distinct(terms.stop_words);
  // Character n-grams take only the folding from the tokenizer, and only sklearn's differs.
  if (!terms.terms.empty() || terms.token_pattern ||
      (terms.char_ngrams && terms.tokenizer != Tokenizer::sklearn)) {
    terms.tokenizer = Tokenizer::words;
  }
  if (!terms.terms.empty() || terms.tokenizer == Tokenizer::whitespace) terms.keep_case = false;
  if (terms.tokenizer != Tokenizer::words || !terms.terms.empty() || terms.token_pattern ||
      terms.char_ngrams) {
    terms.drop_links = false;
  }
}

void normalise(Formula& formula) {
  normalise_number("--idf-offset", formula.idf_offset, -largest_parameter, largest_parameter);
  normalise_number("--k1", formula.k1, 0, largest_parameter);
  normalise_number("--b", formula.b, 0, 1);
  if (formula.tf != Tf::bm25) {
    formula.k1 = Formula().k1;
    formula.b = Formula().b;
  }
}

void normalise(Recipe& recipe) {
  normalise(recipe.terms);
  normalise(recipe.formula);
  normalise_limits(recipe.limits);
  if (!recipe.terms.terms.empty() && recipe.limits.vocabulary) {
    fail<UsageError>("--vocabulary cannot be used with --terms, which already fixes the columns");
  }
  if (recipe.terms.hash) {
    refuse_beside("--hash", "has no vocabulary",
                  {{"--terms", !recipe.terms.terms.empty()},
                   {"--stop-words auto", recipe.terms.auto_stop_words},
                   {"--vocabulary", recipe.limits.vocabulary != nullptr}});
  }
}

}  // namespace tfidf
