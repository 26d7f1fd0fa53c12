#include "text/japanese/builtin_segmenter.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "support/error.hpp"
#include "text/japanese/parts_of_speech.hpp"
#include "text/japanese/pattern_matcher.hpp"
#include "text/optional_libraries.hpp"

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

void add_base_form(const japanese::PatternMatcher::Word& word, PhraseRole role, TermBuffer& terms) {
  const std::string_view stem =
      word.written.substr(0, word.written.size() - word.tag.dropped_bytes);
  const std::string_view ending(word.tag.suffix.data(), word.tag.suffix_bytes);
  const std::size_t role_bytes = role == PhraseRole::content ? 0 : 1;
  const std::size_t size = role_bytes + stem.size() + ending.size();
  if (size == stem.size()) return terms.add(stem);
  char* const bytes = terms.scratch(size);
  bytes[0] = static_cast<char>(role);
  stem.copy(bytes + role_bytes, stem.size());
  ending.copy(bytes + role_bytes + stem.size(), ending.size());
  terms.add({bytes, size});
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
    : takes_every_document_(is_all_japanese(settings)) {
  std::vector<std::string_view> kept(settings.pos.begin(), settings.pos.end());
  if (!kept.empty()) {
    check_parts_in_table(settings.pos);
    filter_name_ = "--pos";
  } else if (settings.auto_stop_words && has_ipadic()) {
    kept.assign(content_parts.begin(), content_parts.end());
    filter_name_ = "--stop-words auto";
    gives_phrase_roles_ = settings.ngrams.max > 1;
  } else {
    return;
  }
  const auto& names = table().parts_of_speech;
  for (std::size_t part = 0; part < names.size(); ++part) {
    const auto falls_under = [name = names[part].data()](std::string_view wanted) {
      return has_part_of_speech(name, wanted);
    };
    if (std::ranges::any_of(kept, falls_under)) continue;
    roles_[part] = falls_under("名詞-接尾") ? PhraseRole::suffix : PhraseRole::inner;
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
  bool has_left_out = false;
  bool follows_noun = false;
  for (japanese::PatternMatcher matcher(table(), before, run, after); !matcher.done();) {
    const japanese::PatternMatcher::Word word = matcher.next();
    PhraseRole role = roles_[word.tag.part_of_speech];
    if (gives_phrase_roles_) {
      if (role == PhraseRole::suffix && !follows_noun) role = PhraseRole::inner;
      const char* const name = table().parts_of_speech[word.tag.part_of_speech].data();
      follows_noun = role != PhraseRole::inner && has_part_of_speech(name, "名詞");
    } else if (role != PhraseRole::content) {
      has_left_out = true;
      continue;
    }
    add_base_form(word, role, terms);
  }
  return has_left_out;
}

}  // namespace tfidf
