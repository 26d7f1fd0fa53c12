#pragma once

#include <array>
#include <string>
#include <string_view>

#include "options/term_settings.hpp"
#include "text/filters/phrases.hpp"
#include "text/japanese/pattern_table.hpp"
#include "text/term_buffer.hpp"

namespace tfidf {

/// Whether the text has a letter of hiragana or katakana, which tells Japanese from Chinese.
bool holds_kana(std::string_view text);

/// Whether the options say that all text is Japanese, with kana or without.
bool is_all_japanese(const TermSettings& settings);

/// --segmenter builtin, which gives IPADIC's base forms. Its table is part of the program, and is
/// not read until it is needed. Thread-safe.
class BuiltinSegmenter {
 public:
  /// Throws `UsageError` for a part of speech that IPADIC does not have.
  explicit BuiltinSegmenter(const TermSettings& settings);

  bool takes_every_document() const { return takes_every_document_; }

  /// The option that makes `cut` leave words out, if any does.
  std::string_view filter_name() const { return filter_name_; }

  /// Throws `Error` in a build without the table.
  static const japanese::PatternTable& table();

  /// The table's checksum. It is empty in a build without the table.
  static std::string identity();

  /// Adds the words of a folded and padded run of Han and kana to `terms`. `before` and `after` are
  /// the characters beside the run, or NUL. Returns whether a word was left out for its part of
  /// speech. Throws `Error` in a build without the table.
  bool cut(char32_t before, std::string_view run, char32_t after, TermBuffer& terms) const;

 private:
  /// Leaves no word out, but tags each with its role.
  bool cut_for_phrases(char32_t before, std::string_view run, char32_t after,
                       TermBuffer& terms) const;

  std::array<PhrasePlace, japanese::first_character_code> roles_;  ///< of each part of speech
  bool is_for_phrases_;
  bool takes_every_document_;
  std::string_view filter_name_;
};

}  // namespace tfidf
