// The layout of the table behind --segmenter builtin. src/japanese_table writes it during the
// build, and the program reads it in place.
//
// The method is that of Yoshinaga's Jagger (ACL 2023). A *pattern* is a few characters, and
// optionally the part of speech of the word before them. It says how long the word is that starts
// there, and gives its tag. Each word of the dictionary is a pattern, and longer patterns correct
// those where MeCab would cut otherwise. The longest pattern that matches wins.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace tfidf::japanese {

enum class Script { hiragana, katakana, han, other };

constexpr Script script_of(char32_t c) {
  if ((c >= U'ぁ' && c <= U'ゖ') || (c >= U'ゝ' && c <= U'ゟ')) return Script::hiragana;
  if ((c >= U'ァ' && c <= U'ヿ' && c != U'・') || (c >= U'ㇰ' && c <= U'ㇿ')) {
    return Script::katakana;
  }
  const bool is_han = (c >= 0x3400 && c <= 0x4DBF) || (c >= 0x4E00 && c <= 0x9FFF) ||
                      (c >= U'々' && c <= U'〇') || (c >= 0xF900 && c <= 0xFAFF) ||
                      (c >= 0x20000 && c <= 0x3FFFF);
  return is_han ? Script::han : Script::other;
}

/// A pattern's word has only characters that take this many bytes in UTF-8.
inline constexpr std::size_t character_bytes = 3;

/// A character, a class of characters, or a part of speech, as an edge of the trie. It is never 0.
using Code = std::uint16_t;

/// An index into `PatternTable::parts_of_speech`, and also that part's `Code`.
using PartOfSpeech = std::uint8_t;

/// A word's part of speech, and how to make its base form from its written form.
struct Tag {
  PartOfSpeech part_of_speech;
  std::uint8_t dropped_bytes;
  std::uint8_t suffix_bytes;
  std::array<char, 29> suffix;
};

/// A cell of a double-array trie. The child by `code` is the cell `base + code`, if that cell's
/// `check` is `code`. No two parents have the same base, and leaves have the unused base 0.
struct Node {
  static constexpr unsigned code_bits = 13, base_bits = 20, tag_bits = 11, length_bits = 5,
                            cost_bits = 6, cost_unit = 160;

  /// The bit of `children` that is set if there is a child by this character's code.
  static constexpr unsigned child_bit(Code code) { return 1U << code % 8; }

  std::uint64_t check : code_bits;
  std::uint64_t base : base_bits;
  std::uint64_t tag : tag_bits;
  std::uint64_t length : length_bits;  ///< of the word, in characters; 0 if no pattern ends here
  std::uint64_t cost : cost_bits;      ///< the dictionary's, in `cost_unit`s; low for common words
  // These two spare most reads of a cell that holds no child, each of which may miss the cache.
  std::uint64_t has_exceptions : 1;  ///< it has a child by a part of speech
  std::uint64_t children : 8;
};
static_assert(sizeof(Node) == 8);

/// The codes below this are parts of speech.
inline constexpr Code first_character_code = 128;

/// The nodes follow this struct in memory.
struct alignas(Node) PatternTable {
  /// These tags are for words that are not in the dictionary.
  static constexpr unsigned unknown_noun = 0, unknown_sign = 1;

  Code code_of(char32_t character) const {
    return codes[character < codes.size() ? character : codes.size() - 1];
  }
  const Node* nodes() const { return reinterpret_cast<const Node*>(this + 1); }

  std::array<char, 16> checksum;  ///< of all that follows, in hexadecimal
  Node root;
  /// Names such as "名詞,固有名詞,地域,一般", each ending in NUL. Unused ones are empty.
  std::array<std::array<char, 64>, first_character_code> parts_of_speech;
  /// What stands for the previous word's part of speech after a character that is not Japanese.
  std::array<PartOfSpeech, 1U << Node::code_bits> part_after_code;
  std::array<Tag, 1U << Node::tag_bits> tags;
  std::array<Code, 0x10000> codes;
};

}  // namespace tfidf::japanese
