#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "support/storage/pages.hpp"
#include "text/unicode/accents.hpp"

namespace tfidf {

/// How text is normalized before it is split into terms. To *fold* text is to apply one of these.
enum class Folding {
  none,
  lower,      ///< Python's `str.lower`
  normalize,  ///< NFKC, without the characters that Unicode calls ignorable
  casefold,   ///< NFKC_Casefold
};

/// Which characters make up a term.
enum class WordClass {
  words,             ///< letters, marks, numbers and `_`
  python,            ///< the same without marks
  not_space,         ///< everything except Unicode's White_Space
  not_python_space,  ///< everything that `str.split` keeps; it also splits at U+001C to U+001F
};

/// What the tokenizers need to know about one character, in one machine word.
struct alignas(8) CharInfo {
  enum Flag : std::uint16_t {
    known = 1 << 3,  // the entry is filled in; the three lower bits hold the size of `folded`
    word = 1 << 4,
    letter = 1 << 5,
    mark = 1 << 6,
    latin = 1 << 7,
    japanese = 1 << 8,      ///< Han or kana
    southeastern = 1 << 9,  ///< Thai, Lao, Khmer or Burmese
    emoji = 1 << 10,
    joins = 1 << 11,      ///< may combine with what precedes it when normalized
    changes = 1 << 12,    ///< folds to something else
    long_fold = 1 << 13,  ///< folds to more than fits here; use `fold_sequence`
    unspaced = japanese | southeastern,
  };

  std::uint16_t bits;
  char folded_bytes[6];

  bool is(unsigned flags) const { return (bits & flags) != 0; }
  std::string_view folded() const { return {folded_bytes, bits & 7U}; }
  bool vanishes() const { return (bits & (7 | long_fold)) == 0; }
};

/// Caches each character's properties, which it gets from ICU on first use. It is thread-safe,
/// because threads that race store the same value.
class CharTable {
 public:
  /// `language` is a code such as "tr", whose rules of letter case apply. It may be empty.
  CharTable(Folding folding, WordClass word_class, Accents accents = Accents::keep,
            std::string language = {});

  [[gnu::always_inline]] CharInfo operator[](char32_t code) const {
    if (code < cached_codes) [[likely]] {
      const CharInfo info = entry(code).load(std::memory_order_relaxed);
      if (info.is(CharInfo::known)) [[likely]]
        return info;
    }
    return look_up(code);
  }

  Folding folding() const { return folding_; }
  WordClass word_class() const { return word_class_; }
  bool lowers() const { return folding_ == Folding::lower || folding_ == Folding::casefold; }
  Accents accents() const { return accents_; }
  bool changes_text() const { return folding_ != Folding::none || accents_ != Accents::keep; }

  /// Appends to `out` the folded form of one character and the combining characters after it.
  void fold_sequence(std::string_view sequence, std::string& out) const;

 private:
  // Higher code points are not cached. Very few are in use, and odd input could fill 9 MB with
  // them.
  static constexpr char32_t cached_codes = 0x32400;

  std::atomic_ref<CharInfo> entry(char32_t code) const {
    return std::atomic_ref(reinterpret_cast<CharInfo*>(entries_.data())[code]);
  }
  CharInfo look_up(char32_t code) const;
  void fold_case_and_width(std::string_view sequence, std::string& out) const;

  Folding folding_;
  WordClass word_class_;
  Accents accents_;
  std::string language_;
  Pages entries_;
};

/// Whether an ASCII byte belongs to a term.
bool is_word_byte(char byte, WordClass word_class);

/// Encodes one character as UTF-8.
std::string encode_utf8(char32_t code);

}  // namespace tfidf
