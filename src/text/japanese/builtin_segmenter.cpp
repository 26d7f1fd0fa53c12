#include "text/japanese/builtin_segmenter.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "support/error.hpp"
#include "text/japanese/parts_of_speech.hpp"
#include "text/japanese/pattern_matcher.hpp"
#include "text/optional_libraries.hpp"
#include "text/unicode/utf8.hpp"

#ifdef TFIDF_HAS_IPADIC
// src/japanese_table compiles the table, and links it in as read-only data.
extern "C" const char tfidf_japanese_table[];
#endif

namespace tfidf {
namespace {

/// What --stop-words auto keeps. Pronouns, numbers, suffixes and auxiliary verbs are not here.
constexpr auto content_parts = std::to_array<std::string_view>(
    {"名詞-一般", "名詞-固有名詞", "名詞-サ変接続", "名詞-形容動詞語幹", "名詞-ナイ形容詞語幹",
     "名詞-副詞可能", "動詞-自立", "形容詞-自立"});

void check_parts_in_table(const std::vector<std::string>& parts) {
  for (const std::string& part : parts) {
    std::set<std::string, std::less<>> choices;
    bool is_known = false;
    for (const auto& padded_name : BuiltinSegmenter::table().parts_of_speech) {
      const std::string_view name = padded_name.data();
      if (name.empty()) continue;
      is_known |= has_part_of_speech(name, part);
      choices.emplace(name.substr(0, name.find(',')));
    }
    if (!is_known) refuse_part_of_speech(part, choices);
  }
}

std::string_view stem_of(const japanese::PatternMatcher::Word& word) {
  return word.written.substr(0, word.written.size() - word.tag.dropped_bytes);
}

std::string_view base_ending_of(const japanese::PatternMatcher::Word& word) {
  return {word.tag.suffix.data(), word.tag.suffix_bytes};
}

void add_base_form(const japanese::PatternMatcher::Word& word, TermBuffer& terms) {
  const std::string_view stem = stem_of(word);
  const std::string_view ending = base_ending_of(word);
  if (ending.empty()) return terms.add(stem);
  char* const bytes = terms.scratch(stem.size() + ending.size());
  stem.copy(bytes, stem.size());
  ending.copy(bytes + stem.size(), ending.size());
  terms.add({bytes, stem.size() + ending.size()});
}

/// Japanese has no spaces, so a phrase that ran across punctuation would read as one word.
void end_phrases_at(char32_t neighbour, TermBuffer& terms) {
  if (neighbour < 0x80 && utf8::is_alphanumeric(static_cast<char>(neighbour))) return;
  add_tagged_word(PhrasePlace::nowhere, {}, {}, {}, terms);
}

}  // namespace

bool has_ipadic() {
#ifdef TFIDF_HAS_IPADIC
  return true;
#else
  return false;
#endif
}

bool holds_kana(std::string_view text) {
  // The first byte of full-width kana, and of half-width katakana.
  for (const char lead : {'\xE3', '\xEF'}) {
    for (std::size_t at = 0; (at = text.find(lead, at)) != std::string_view::npos; ++at) {
      const char32_t c = utf8::peek(&text[at]);
      // Chinese borrows the middle dot and the long vowel mark, so they do not count.
      if ((c >= U'ぁ' && c <= U'ゖ') || (c >= U'ァ' && c <= U'ヺ')) return true;
      if (c >= U'ｦ' && c <= U'ﾝ' && c != U'ｰ') return true;
    }
  }
  return false;
}

bool is_all_japanese(const TermSettings& settings) {
  return !settings.pos.empty() || settings.locale == "ja";
}

BuiltinSegmenter::BuiltinSegmenter(const TermSettings& settings)
    : is_for_phrases_(settings.phrases), takes_every_document_(is_all_japanese(settings)) {
  roles_.fill(PhrasePlace::anywhere);
  std::vector<std::string_view> kept(settings.pos.begin(), settings.pos.end());
  if (!kept.empty()) {
    check_parts_in_table(settings.pos);
    filter_name_ = "--pos";
  } else if (settings.auto_stop_words && has_ipadic()) {
    kept.assign(content_parts.begin(), content_parts.end());
    filter_name_ = "--stop-words auto";
  } else {
    return;
  }
  const auto& names = table().parts_of_speech;
  for (std::size_t part = 0; part < names.size(); ++part) {
    const auto falls_under = [name = names[part].data()](std::string_view wanted) {
      return has_part_of_speech(name, wanted);
    };
    if (std::ranges::any_of(kept, falls_under)) continue;
    roles_[part] = falls_under("名詞-接尾") ? PhrasePlace::not_first : PhrasePlace::inside;
  }
}

const japanese::PatternTable& BuiltinSegmenter::table() {
#ifdef TFIDF_HAS_IPADIC
  return *reinterpret_cast<const japanese::PatternTable*>(tfidf_japanese_table);
#else
  fail(
      "this tfidf was built without IPADIC, which --segmenter builtin needs for Japanese; add "
      "--segmenter icu, or install the dictionary (apt install mecab-ipadic) and build again");
#endif
}

std::string BuiltinSegmenter::identity() {
  if (!has_ipadic()) return {};
  const auto& checksum = table().checksum;
  return {checksum.begin(), checksum.end()};
}

bool BuiltinSegmenter::cut(char32_t before, std::string_view run, char32_t after,
                           TermBuffer& terms) const {
  if (is_for_phrases_) return cut_for_phrases(before, run, after, terms);
  bool has_left_out = false;
  for (japanese::PatternMatcher matcher(table(), before, run, after); !matcher.done();) {
    const japanese::PatternMatcher::Word word = matcher.next();
    if (roles_[word.tag.part_of_speech] == PhrasePlace::anywhere) {
      add_base_form(word, terms);
    } else {
      has_left_out = true;
    }
  }
  return has_left_out;
}

bool BuiltinSegmenter::cut_for_phrases(char32_t before, std::string_view run, char32_t after,
                                       TermBuffer& terms) const {
  bool has_function_word = false;
  bool follows_noun = false;
  end_phrases_at(before, terms);
  for (japanese::PatternMatcher matcher(table(), before, run, after); !matcher.done();) {
    const japanese::PatternMatcher::Word word = matcher.next();
    PhrasePlace role = roles_[word.tag.part_of_speech];
    if (role == PhrasePlace::not_first && !follows_noun) role = PhrasePlace::inside;
    const char* const name = table().parts_of_speech[word.tag.part_of_speech].data();
    follows_noun = role != PhrasePlace::inside && has_part_of_speech(name, "名詞");
    has_function_word |= role != PhrasePlace::anywhere;
    add_tagged_word(role, word.written, stem_of(word), base_ending_of(word), terms);
  }
  end_phrases_at(after, terms);
  return has_function_word;
}

}  // namespace tfidf
