// IPADIC, read from its sources, as the miner and the table compiler both see it.
#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tfidf::japanese {

/// What a pattern says of the word at its start.
struct Label {
  std::size_t length = 0;      ///< in characters
  std::string part_of_speech;  ///< such as "名詞,固有名詞,地域,一般"
  std::string base_form;       ///< empty if it is the written form

  auto operator<=>(const Label&) const = default;
};

/// Makes a word's label from its features, as the dictionary and MeCab give them.
Label label_of(std::u16string_view written, std::string_view features);

bool is_japanese(std::u16string_view text);

/// Folding makes punctuation narrow, but the dictionary knows only the wide forms.
char16_t widen_punctuation(char16_t character);

class Ipadic {
 public:
  struct Word {
    std::u16string written;
    int cost;
    Label label;
  };

  /// Stand-ins for the characters that patterns do not tell apart.
  static constexpr char16_t boundary = u'$', digit = u'0', letter = u'a', sign = u'*',
                            rare_han = u'㐀';

  /// `folder` holds the dictionary's CSV files.
  explicit Ipadic(const std::string& folder);

  /// The cheapest entry of each word that has only Han and kana, sorted by written form.
  const std::vector<Word>& words() const { return words_; }

  /// The longest word that `text` starts with, or null.
  const Word* longest_word(std::u16string_view text) const;

  /// How a character of folded text is written in a pattern: as itself, or as a stand-in.
  char16_t in_pattern(char16_t character) const;

  /// The part of speech that a character stands for when a run of Japanese follows it. The
  /// character is given as in a pattern.
  std::string_view part_of_speech_of(char16_t character) const;

 private:
  void add_entry(std::string_view line);

  std::vector<Word> words_;
  std::vector<bool> is_in_word_ = std::vector<bool>(0x10000);
  std::map<char16_t, std::string> punctuation_;  ///< with each mark's part of speech
};

}  // namespace tfidf::japanese
