#include "analyses/search/wording.hpp"

#include <algorithm>
#include <utility>

#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

/// No word holds this byte, since it is not UTF-8.
constexpr char word_separator = '\xff';

/// The settings that give every word of a text in order, so that a phrase keeps its stop words.
TermSettings every_word(const TermSettings& settings) {
  TermSettings words{.keep_case = settings.keep_case,
                     .stem = settings.stem,
                     .strip_accents = settings.strip_accents,
                     .locale = settings.locale};
  if (uses_word_rules(settings)) {
    words = settings;
    words.pos.clear();
    words.stop_words.clear();
    words.min_length = 1;
    words.ngrams = {};
    words.hash.reset();
  } else if (settings.tokenizer == Tokenizer::whitespace) {
    words.tokenizer = Tokenizer::whitespace;
  }
  return words;
}

Folding folding_of_cut_words(const TermSettings& settings) {
  const bool keeps_case = settings.keep_case || settings.tokenizer == Tokenizer::whitespace;
  return keeps_case ? Folding::normalize : Folding::casefold;
}

class WordJoiner final : TermSink {
 public:
  explicit WordJoiner(const TermRules& rules) : analyzer_(rules.make_analyzer()) {}

  /// The ways in which documents may cut the text into words, each with a separator on both sides.
  std::vector<std::string> readings_of(std::string_view text) {
    padded_.clear();
    padded_.append(text);
    std::vector<std::string> readings;
    for (const bool is_japanese : {false, true}) {
      joined_.assign(1, word_separator);
      analyzer_->assume_japanese(is_japanese);
      analyzer_->analyze(padded_.view(), *this);
      if (joined_.size() > 1 && std::ranges::count(readings, joined_) == 0)
        readings.push_back(joined_);
    }
    return readings;
  }

 private:
  void add(std::span<const std::string_view> words) override {
    for (const std::string_view word : words) joined_.append(word).push_back(word_separator);
  }

  std::unique_ptr<Analyzer> analyzer_;
  Buffer<char> padded_;
  std::string joined_;
};

bool has_several_words(const std::string& reading) {
  return std::ranges::count(reading, word_separator) > 2;
}

bool is_quote(char32_t code) {
  return code == '"' || code == U'“' || code == U'”' || code == U'„' || code == U'＂';
}

/// Splits at ASCII white space and at the space of Japanese keyboards.
std::vector<std::string_view> split_at_spaces(std::string_view text) {
  std::vector<std::string_view> parts;
  const char* start = text.data();
  const char* const end = text.data() + text.size();
  for (const char* at = start; at < end;) {
    const char* const character = at;
    if (const char32_t code = utf8::next(at); code > ' ' && code != U'\u3000') continue;
    parts.push_back(utf8::between(std::exchange(start, at), character));
  }
  parts.push_back(utf8::between(start, end));
  return parts;
}

}  // namespace

Wording::Wording(const TermSettings& settings, std::string_view query)
    : word_rules_(every_word(settings)),
      table_(folding_of_cut_words(settings), WordClass::words,
             settings.strip_accents ? Accents::strip_optional : Accents::keep,
             settings.locale.value_or("")) {
  WordJoiner joiner(word_rules_);
  Normalizer normalizer(table_);
  Buffer<char> padded;
  const auto fold = [&](std::string_view text) {
    padded.clear();
    padded.append(text);
    return std::string(normalizer.fold(padded.view()));
  };
  for (const std::string_view quoted : take_quoted(query)) {
    if (quoted.empty()) continue;
    phrases_.push_back({joiner.readings_of(quoted), fold(quoted)});
    for (const std::string& reading : phrases_.back().readings)
      longest_reading_ = std::max(longest_reading_, reading.size());
  }
  // These options have no words that they could cut.
  if (settings.char_ngrams || !settings.terms.empty()) return;
  for (const std::string_view part : split_at_spaces(unquoted_)) {
    if (part.empty()) continue;
    const std::vector<std::string> readings = joiner.readings_of(part);
    // Most tokenizers cut the sign off a hashtag or a handle.
    const bool loses_sign =
        (part[0] == '#' || part[0] == '@') && !readings.empty() && readings[0][1] != part[0];
    if (!loses_sign && std::ranges::none_of(readings, has_several_words)) continue;
    std::string word = fold(without_outer_punctuation(part));
    if (loses_sign && !word.empty()) word.insert(word.begin(), part[0]);
    if (!word.empty() && std::ranges::count(cut_words_, word) == 0)
      cut_words_.push_back(std::move(word));
  }
}

/// Sets `unquoted_`, and returns what stands between quotes. A quote with no partner is ordinary
/// text, and so is one that would open a phrase right after a word, as the inches in `5" by 7"`.
std::vector<std::string_view> Wording::take_quoted(std::string_view query) {
  unquoted_ = query;
  const auto blank_out = [&](const char* quote) {
    std::fill_n(&unquoted_[quote - query.data()], utf8::length(*quote), ' ');
  };
  std::vector<std::string_view> quoted;
  const char* opening = nullptr;
  for (const char* at = query.data(); at < query.data() + query.size();) {
    const char* const quote = at;
    if (!is_quote(utf8::next(at))) continue;
    if (opening != nullptr) {
      quoted.push_back(utf8::between(opening + utf8::length(*opening), quote));
      blank_out(std::exchange(opening, nullptr));
      blank_out(quote);
    } else if (quote == query.data() || !is_spaced_word_character(utf8::before(quote))) {
      opening = quote;
    }
  }
  return quoted;
}

/// In Japanese or Thai, a word may start or end at any character.
bool Wording::is_spaced_word_character(char32_t code) const {
  const CharInfo info = table_[code];
  return info.is(CharInfo::word) && !info.is(CharInfo::unspaced);
}

std::string_view Wording::without_outer_punctuation(std::string_view word) const {
  const char* begin = word.data();
  const char* end = begin + word.size();
  while (begin < end && !table_[utf8::peek(begin)].is(CharInfo::word)) utf8::next(begin);
  while (begin < end && !table_[utf8::before(end)].is(CharInfo::word)) end = utf8::start(end - 1);
  return utf8::between(begin, end);
}

/// As `grep -w` would find it, so `192.0.2.20` does not hold `192.0.2.2`.
bool Wording::holds_whole(std::string_view text, std::string_view word) const {
  const auto is_inside_word = [&](std::size_t at) {
    return at > 0 && at < text.size() && is_spaced_word_character(utf8::before(&text[at])) &&
           is_spaced_word_character(utf8::peek(&text[at]));
  };
  for (std::size_t at = 0; (at = text.find(word, at)) != std::string_view::npos; ++at) {
    if (!is_inside_word(at) && !is_inside_word(at + word.size())) return true;
  }
  return false;
}

Wording::Checker::Checker(const Wording& wording)
    : wording_(wording),
      analyzer_(wording.word_rules_.make_analyzer()),
      normalizer_(wording.table_) {}

std::optional<std::uint32_t> Wording::Checker::check(std::string_view text) {
  padded_.clear();
  padded_.append(text);
  std::optional<std::string_view> folded;
  const auto holds_whole = [&](std::string_view word) {
    if (!folded) folded = normalizer_.fold(padded_.view());
    return wording_.holds_whole(*folded, word);
  };

  has_phrase_.assign(wording_.phrases_.size(), false);
  latest_words_.assign(1, word_separator);
  if (wording_.longest_reading_ > 0) analyzer_->analyze(padded_.view(), *this);
  for (std::size_t index = 0; index < has_phrase_.size(); ++index) {
    const Phrase& phrase = wording_.phrases_[index];
    if (phrase.readings.empty() ? !holds_whole(phrase.folded) : !has_phrase_[index])
      return std::nullopt;
  }
  return static_cast<std::uint32_t>(std::ranges::count_if(wording_.cut_words_, holds_whole));
}

void Wording::Checker::add(std::span<const std::string_view> words) {
  // A phrase may have begun in the words of an earlier call.
  latest_words_.erase(
      0, latest_words_.size() - std::min(latest_words_.size(), wording_.longest_reading_));
  for (const std::string_view word : words) latest_words_.append(word).push_back(word_separator);
  for (std::size_t index = 0; index < has_phrase_.size(); ++index) {
    for (const std::string& reading : wording_.phrases_[index].readings) {
      if (latest_words_.find(reading) != std::string::npos) has_phrase_[index] = true;
    }
  }
}

}  // namespace tfidf
