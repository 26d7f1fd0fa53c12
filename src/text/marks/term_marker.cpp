#include "text/marks/term_marker.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "support/size.hpp"
#include "support/storage/buffer.hpp"
#include "support/text.hpp"
#include "text/analyzer.hpp"
#include "text/japanese/builtin_segmenter.hpp"
#include "text/marks/token_locator.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

constexpr std::size_t most_marked_bytes = 64 * kibibyte;

/// Calls `visit` with each n-gram of the words, and with the indices that it spans.
template <class Visit>
void for_each_ngram(std::span<const std::string> words, NgramRange range, Visit visit) {
  for (std::size_t first = 0; first < words.size(); ++first) {
    std::string ngram;
    for (std::size_t size = 1; size <= range.max && first + size <= words.size(); ++size) {
      ngram.append(size > 1 ? " " : "").append(words[first + size - 1]);
      if (size >= range.min) visit(ngram, first, size);
    }
  }
}

TextSpans merged_spans(std::string_view text, TextSpans spans) {
  std::ranges::sort(spans, {}, &TextSpan::begin);
  TextSpans merged;
  for (const TextSpan span : spans) {
    if (!merged.empty() && text.find_first_not_of(' ', merged.back().end) >= span.begin) {
      merged.back().end = std::max(merged.back().end, span.end);
    } else {
      merged.push_back(span);
    }
  }
  return merged;
}

/// For --terms, whose strings count wherever they stand.
TextSpans occurrences_of(const TermSet& strings, std::string_view text) {
  TextSpans spans;
  for (const std::string& string : strings) {
    for (std::size_t at = text.find(string); at != std::string_view::npos && !string.empty();
         at = text.find(string, at + string.size())) {
      spans.push_back({at, at + string.size()});
    }
  }
  return spans;
}

}  // namespace

/// Gives a text's terms as strings.
class TermLister final : TermSink {
 public:
  explicit TermLister(const TermSettings& settings)
      : rules_(settings), analyzer_(rules_.make_analyzer()) {}

  std::vector<std::string> operator()(std::string_view text, bool is_japanese = false) {
    analyzer_->assume_japanese(is_japanese);
    padded_.clear();
    padded_.append(text);
    if (!text.empty()) analyzer_->analyze(padded_.view(), *this);
    return std::exchange(terms_, {});
  }

 private:
  void add(std::span<const std::string_view> terms) override {
    terms_.insert(terms_.end(), terms.begin(), terms.end());
  }

  TermRules rules_;
  std::unique_ptr<Analyzer> analyzer_;
  Buffer<char> padded_;
  std::vector<std::string> terms_;
};

class TermMarker::Analyzers {
 public:
  explicit Analyzers(const TermSettings& settings) : settings_(settings) {}

  bool has_words() const {
    // The budget has no room for a second compiled copy of a longer list.
    constexpr std::size_t longest_list = 20'000;
    return !settings_.char_ngrams && !settings_.hash &&
           settings_.terms.size() + settings_.stop_words.size() <= longest_list;
  }

  TermSet terms_of(std::string_view text) {
    const std::lock_guard lock(mutex_);
    TermSet terms;
    for_each_ngram(
        words_of(text), settings_.ngrams,
        [&](const std::string& ngram, std::size_t, std::size_t) { terms.insert(ngram); });
    return terms;
  }

  TextSpans find(std::string_view text, const TermSet& wanted) {
    if (!settings_.terms.empty()) return occurrences_of(wanted, text);
    const std::lock_guard lock(mutex_);
    const PlacedWords placed = place_words(text);
    TextSpans spans;
    const TermSet ngrams = settings_.phrases ? ngrams_of_phrases(wanted, text, spans) : wanted;
    for_each_ngram(placed.words,
                   {settings_.phrases ? 1 : settings_.ngrams.min, settings_.ngrams.max},
                   [&](const std::string& ngram, std::size_t first, std::size_t size) {
                     if (!ngrams.contains(ngram)) return;
                     for (const auto& place : std::span(placed.places).subspan(first, size)) {
                       if (place) spans.push_back(*place);
                     }
                   });
    return spans;
  }

 private:
  struct PlacedWords {
    std::vector<std::string> words;
    std::vector<std::optional<TextSpan>> places;
  };

  /// A phrase has words that `place_words` does not give, so this adds each phrase without them.
  /// One in a script with no spaces is instead added to `spans`, if the text has it as it is.
  TermSet ngrams_of_phrases(const TermSet& phrases, std::string_view text, TextSpans& spans) {
    TermSet ngrams;
    for (const std::string& phrase : phrases) {
      const bool is_cjk = !phrase.empty() && utf8::before(phrase.data() + phrase.size()) >= U'ぁ';
      if (const TextSpans found = is_cjk ? occurrences_of({phrase}, text) : TextSpans();
          !found.empty()) {
        spans.insert(spans.end(), found.begin(), found.end());
        continue;
      }
      ngrams.insert(phrase);
      ngrams.insert(fmt::format("{}", fmt::join(words_of(phrase), " ")));
    }
    return ngrams;
  }

  /// Finds the words of the text, and where each is written. Each stretch between two spaces is
  /// tokenized alone, so that a word is never placed inside a link or an id that happens to contain
  /// its letters. A pattern may match across spaces, so with a pattern the whole text is one
  /// stretch.
  PlacedWords place_words(std::string_view text) {
    const bool has_pattern = settings_.token_pattern || !settings_.keep_patterns.empty();
    const std::string_view spaces = has_pattern ? "" : " \t\n\r\f\v";
    const std::vector<std::string> all = words_of(text);
    const TermSet counted(all.begin(), all.end());
    const bool is_japanese = is_all_japanese(settings_) || holds_kana(text);
    PlacedWords placed;
    for (std::size_t at = text.find_first_not_of(spaces); at < text.size();) {
      const std::string_view stretch = text.substr(at, text.find_first_of(spaces, at) - at);
      const std::vector<std::string> tokens = tokens_of(stretch, is_japanese);
      auto places = locate_tokens(stretch, tokens, settings_.segmenter != Segmenter::icu);
      for (std::size_t index = 0; index < tokens.size(); ++index) {
        std::optional<std::string> word = word_for(tokens[index], counted);
        if (!word) continue;
        placed.words.push_back(std::move(*word));
        std::optional<TextSpan>& place = placed.places.emplace_back(places[index]);
        if (place) place = TextSpan{at + place->begin, at + place->end};
      }
      at = text.find_first_not_of(spaces, at + stretch.size());
    }
    return placed;
  }

  /// Returns the word that the filters make of a token, if that word is among those `counted` in
  /// the whole text.
  std::optional<std::string> word_for(const std::string& token, const TermSet& counted) {
    if (settings_.stem) {
      const std::vector<std::string> stems = words_of(token);
      if (stems.empty()) return std::nullopt;
      if (stems.size() == 1 && counted.contains(stems[0])) return stems[0];
    }
    return counted.contains(token) ? std::optional(token) : std::nullopt;
  }

  /// The terms before they are joined into n-grams.
  std::vector<std::string> words_of(std::string_view text) {
    if (!words_) words_ = std::make_unique<TermLister>(without_ngrams());
    return (*words_)(text);
  }

  /// The terms before any filter.
  std::vector<std::string> tokens_of(std::string_view text, bool is_japanese) {
    if (!tokens_) {
      TermSettings bare = without_ngrams();
      bare.pos.clear();
      bare.stop_words.clear();
      bare.stem.reset();
      bare.min_length = 1;
      tokens_ = std::make_unique<TermLister>(bare);
    }
    return (*tokens_)(text, is_japanese);
  }

  TermSettings without_ngrams() const {
    TermSettings settings = settings_;
    settings.ngrams = {};
    settings.phrases = false;
    settings.auto_stop_words = false;  // a phrase may hold the words that it leaves out
    return settings;
  }

  const TermSettings& settings_;
  std::mutex mutex_;
  std::unique_ptr<TermLister> words_;
  std::unique_ptr<TermLister> tokens_;
};

TermMarker::TermMarker(const TermSettings& settings)
    : analyzers_(std::make_unique<Analyzers>(settings)) {}

TermMarker::~TermMarker() = default;

TermSet TermMarker::terms_of(std::string_view text) const {
  if (!analyzers_->has_words()) return {};
  return analyzers_->terms_of(utf8_prefix(text, most_marked_bytes));
}

TextSpans TermMarker::find(std::string_view text, const TermSet& wanted) const {
  if (!analyzers_->has_words() || wanted.empty()) return {};
  const std::string_view head = utf8_prefix(text, most_marked_bytes);
  TextSpans spans = analyzers_->find(head, wanted);
  // The last word of the head may be only the start of one.
  if (head.size() < text.size()) {
    std::erase_if(spans, [&](TextSpan span) { return span.end == head.size(); });
  }
  return merged_spans(head, std::move(spans));
}

}  // namespace tfidf
