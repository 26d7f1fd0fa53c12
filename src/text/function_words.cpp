#include "text/function_words.hpp"

#include <algorithm>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "options/stop_lists.hpp"
#include "support/storage/buffer.hpp"
#include "support/top_k.hpp"
#include "text/analyzer.hpp"
#include "text/revision.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

/// A language is present if this many of its hallmarks are frequent. The df of the rarest of them
/// is the language's *evidence*.
constexpr std::size_t hallmarks_needed = 4;

/// No function word is in more of a language's documents than about this many times its evidence.
constexpr double most_df_per_evidence = 10;

/// These belong to no language: the mark of a retweet, and the stubs of links that were cut short.
constexpr std::string_view debris_of_posts = "rt ht htt http https ";

/// A hallmark is frequent if it is in 3 documents and in 1 of 4,000. A small corpus needs fewer.
std::uint64_t least_evidence(std::uint64_t documents) {
  return std::max(std::min<std::uint64_t>(1 + documents / 100, 3), documents / 4000);
}

bool has_kana_letter(std::string_view term) {
  for (const char* at = term.data(); at < term.data() + term.size();) {
    const char32_t code = utf8::next(at);
    if ((code >= U'ぁ' && code <= U'ゖ') || (code >= U'ァ' && code <= U'ヺ')) return true;
  }
  return false;
}

/// Spells the words of a list as the corpus has them: folded, and perhaps stemmed.
class ListSpeller final : TermSink {
 public:
  explicit ListSpeller(const TermSettings& settings)
      : keeps_case_(settings.keep_case || settings.tokenizer == Tokenizer::whitespace),
        splits_at_apostrophes_(!uses_word_rules(settings)),
        rules_({.tokenizer = settings.tokenizer,
                .keep_case = settings.keep_case,
                .stem = settings.stem,
                .strip_accents = settings.strip_accents,
                .locale = settings.locale}),
        analyzer_(rules_.make_analyzer()) {}

  std::vector<std::string> terms_for(std::string_view list, bool with_capitals) {
    terms_.clear();
    for (const std::string_view word : listed_words(list)) {
      spell(word);
      if (!keeps_case_ || !with_capitals || !utf8::is_letter(word[0])) continue;
      std::string capitals(word);
      const auto raise = [](char& byte) {
        if (utf8::is_letter(byte)) byte = static_cast<char>(byte & ~0x20);
      };
      raise(capitals[0]);
      spell(capitals);
      // In capitals, a longer word is more likely a name, such as WHO.
      if (word.size() != 2 || word == "us" || word == "it") continue;
      raise(capitals[1]);
      spell(capitals);
    }
    return terms_;
  }

 private:
  void spell(std::string_view word) {
    // Han, kana and Hangul need no folding, and cutting them would load a dictionary. A
    // contraction must not be cut either, or "won't" would take "won" with it.
    const bool is_cjk = utf8::peek(word.data()) >= U'ぁ';
    if (is_cjk || (splits_at_apostrophes_ && word.find('\'') != std::string_view::npos)) {
      terms_.emplace_back(word);
      return;
    }
    padded_.clear();
    padded_.append(word);
    analyzer_->analyze(padded_.view(), *this);
  }

  void add(std::span<const std::string_view> terms) override {
    terms_.insert(terms_.end(), terms.begin(), terms.end());
  }

  bool keeps_case_;
  bool splits_at_apostrophes_;
  TermRules rules_;
  std::unique_ptr<Analyzer> analyzer_;
  Buffer<char> padded_;
  std::vector<std::string> terms_;
};

/// Weighs the built-in lists against a corpus.
class LanguageFinder {
 public:
  explicit LanguageFinder(ListSpeller& speller) {
    for (const StopList& list : built_in_stop_lists()) {
      candidates_.push_back({list.language, number(speller.terms_for(list.words, true)),
                             number(speller.terms_for(list.hallmarks, false)),
                             list.hallmarks.empty()});
    }
    facts_.resize(words_.size());
  }

  void count(std::string_view word, std::uint64_t df) {
    if (const auto position = words_.find(word)) facts_[*position].df += df;
    // Particles may be gone already, by their part of speech, so any word with kana counts.
    if (has_kana_letter(word)) kana_dfs_.offer(df);
  }

  /// Names the languages that are present. A word counts only for the best supported one that lists
  /// it, so Spanish text does not bring in Portuguese.
  std::vector<std::string_view> choose(std::uint64_t documents) {
    const auto kana_dfs = kana_dfs_.sort();
    kana_evidence_ = kana_dfs.size() < hallmarks_needed ? 0 : kana_dfs[hallmarks_needed - 1];
    std::vector<std::string_view> names;
    for (;;) {
      std::erase_if(candidates_,
                    [&](const Language& language) { return !is_present(language, documents); });
      if (candidates_.empty()) return names;
      const auto best = std::ranges::max_element(candidates_, {}, [&](const Language& language) {
        return std::pair(evidence_for(language), support_for(language));
      });
      const double explained =
          names.empty() || best->is_known_by_kana
              ? std::numeric_limits<double>::infinity()
              : most_df_per_evidence * static_cast<double>(evidence_for(*best));
      for (const std::size_t word : best->words) facts_[word].explained_df += explained;
      names.push_back(best->name);
      candidates_.erase(best);
    }
  }

  /// A word that is too common to come from the languages that list it stays. So a few German
  /// posts do not take "war" from the English ones.
  void add_function_words(WordList& list) const {
    for (std::size_t word = 0; word < facts_.size(); ++word) {
      const WordFacts& facts = facts_[word];
      if (facts.explained_df > static_cast<double>(facts.df)) list.add(words_[word]);
    }
  }

 private:
  struct Language {
    std::string_view name;
    std::vector<std::size_t> words;  ///< positions in `words_`, as are the hallmarks
    std::vector<std::size_t> hallmarks;
    bool is_known_by_kana;
  };

  struct WordFacts {
    std::uint64_t df = 0;
    double explained_df = 0;  ///< the most that the chosen languages could give it
  };

  std::vector<std::size_t> number(const std::vector<std::string>& terms) {
    std::vector<std::size_t> positions;
    for (const std::string& term : terms) {
      words_.add(term);
      positions.push_back(words_.find(term).value_or(0));
    }
    std::ranges::sort(positions);
    positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
    return positions;
  }

  std::uint64_t unexplained_df(std::size_t word) const {
    return facts_[word].explained_df > 0 ? 0 : facts_[word].df;
  }

  std::uint64_t evidence_for(const Language& language) const {
    if (language.is_known_by_kana) return kana_evidence_;
    std::vector<std::uint64_t> dfs(hallmarks_needed);
    for (const std::size_t word : language.hallmarks) dfs.push_back(unexplained_df(word));
    std::ranges::sort(dfs, std::greater<>());
    return dfs[hallmarks_needed - 1];
  }

  bool is_present(const Language& language, std::uint64_t documents) const {
    const std::uint64_t evidence = evidence_for(language);
    const std::uint64_t least = least_evidence(documents);
    if (evidence < least) return false;
    if (language.is_known_by_kana || evidence >= documents / 20) return true;
    // Names and abbreviations such as "El", "Du" and "EST" bring a few hallmarks into any large
    // corpus. A language that is really there brings twice as many, and not much more seldom.
    const std::uint64_t needed = std::max({evidence / 4, least / 2, std::uint64_t{1}});
    const auto is_frequent = [&](std::size_t word) { return facts_[word].df >= needed; };
    return std::cmp_greater_equal(std::ranges::count_if(language.hallmarks, is_frequent),
                                  2 * hallmarks_needed);
  }

  /// Decides between languages that share their hallmarks, such as Danish and Norwegian.
  std::uint64_t support_for(const Language& language) const {
    std::uint64_t sum = 0;
    for (const std::size_t word : language.words) sum += unexplained_df(word);
    return sum;
  }

  WordList words_;
  std::vector<WordFacts> facts_;
  std::vector<Language> candidates_;
  TopK<std::uint64_t, std::greater<>{}> kana_dfs_{hallmarks_needed};
  std::uint64_t kana_evidence_ = 0;
};

std::string_view first_word(std::string_view term) {
  return term.substr(0, term.find(' '));
}

}  // namespace

FunctionWords::FunctionWords(const TermSettings& settings, std::uint64_t documents,
                             const std::function<void(const TakeDf&)>& walk) {
  ListSpeller speller(settings);
  LanguageFinder finder(speller);
  // If single words were not counted, the shortest phrases speak for their first words.
  const auto spaces = static_cast<std::ptrdiff_t>(settings.ngrams.min) - 1;
  walk([&](std::string_view term, std::uint64_t df) {
    if (std::ranges::count(term, ' ') == spaces) finder.count(first_word(term), df);
  });
  const std::vector<std::string_view> names = finder.choose(documents);
  excludes_numbers_ = !names.empty() && names.front() == "japanese" && settings.pos.empty();
  for (const std::string_view name : names) {
    languages_.append(languages_.empty() ? "" : ", ").append(name);
  }
  if (languages_.empty()) languages_ = "none";
  finder.add_function_words(words_);
  for (const std::string& term : speller.terms_for(debris_of_posts, true)) words_.add(term);
}

bool FunctionWords::excludes(std::string_view term) const {
  if (excludes_numbers_ && term.find_first_not_of("0123456789 ") == std::string_view::npos)
    return true;
  const std::string_view first = first_word(term);
  if (words_.find(first)) return true;
  if (first.size() == term.size()) return false;
  // A handle at either end addresses the post, as in "RT @ann:", and is no part of what it says.
  const std::string_view last = term.substr(term.rfind(' ') + 1);
  return first.starts_with('@') || last.starts_with('@') || words_.find(last);
}

}  // namespace tfidf
