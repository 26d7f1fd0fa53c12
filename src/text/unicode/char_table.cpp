#include "text/unicode/char_table.hpp"

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/utf8.h>

#include <array>
#include <utility>

#include "text/unicode/icu_status.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

const icu::Normalizer2& normalizer_for(Folding folding) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = folding == Folding::casefold
                                           ? icu::Normalizer2::getNFKCCasefoldInstance(status)
                                           : icu::Normalizer2::getNFKCInstance(status);
  check_icu(status, "load its normalization data");
  return *normalizer;
}

icu::StringPiece icu_piece(std::string_view text) {
  return {text.data(), static_cast<std::int32_t>(text.size())};
}

std::string lower_case(std::string_view text, const std::string& language) {
  std::string lowered;
  icu::StringByteSink<std::string> sink(&lowered);
  UErrorCode status = U_ZERO_ERROR;
  icu::CaseMap::utf8ToLower(language.c_str(), 0, icu_piece(text), sink, nullptr, status);
  check_icu(status, "fold the text");
  return lowered;
}

bool is_word_character(UChar32 code, WordClass word_class) {
  if (code < 0x80) return is_word_byte(static_cast<char>(code), word_class);
  if (word_class == WordClass::not_space || word_class == WordClass::not_python_space) {
    return !u_isUWhiteSpace(code);
  }
  // Unicode classes these spacing accents, such as ˆ and ˇ, as letters.
  if (word_class == WordClass::words && code >= 0x02C6 && code <= 0x02CF) return false;
  const std::uint32_t marks = word_class == WordClass::words ? U_GC_M_MASK : 0;
  return (U_GET_GC_MASK(code) & (U_GC_L_MASK | U_GC_N_MASK | marks)) != 0;
}

unsigned script_flags(char32_t code) {
  // Han and kana share these signs, so Unicode assigns them to neither script.
  if (code == U'ー' || code == U'〆' || (code >= U'〱' && code <= U'〵')) return CharInfo::japanese;
  UErrorCode status = U_ZERO_ERROR;
  switch (uscript_getScript(static_cast<UChar32>(code), &status)) {
    case USCRIPT_LATIN:
      return CharInfo::latin;
    case USCRIPT_HAN:
    case USCRIPT_HIRAGANA:
    case USCRIPT_KATAKANA:
      return CharInfo::japanese;
    case USCRIPT_THAI:
    case USCRIPT_LAO:
    case USCRIPT_KHMER:
    case USCRIPT_MYANMAR:
      return CharInfo::southeastern;
    default:
      return 0;
  }
}

unsigned class_flags(UChar32 code, WordClass word_class) {
  unsigned flags = is_word_character(code, word_class) ? CharInfo::word : 0;
  if (word_class != WordClass::words) return flags;
  if (flags != 0) flags |= script_flags(code);
  if ((U_GET_GC_MASK(code) & U_GC_L_MASK) != 0) flags |= CharInfo::letter;
  if ((U_GET_GC_MASK(code) & U_GC_M_MASK) != 0) flags |= CharInfo::mark;
  if (code >= 0x80 && u_hasBinaryProperty(code, UCHAR_EMOJI)) flags |= CharInfo::emoji;
  return flags;
}

// NFKC splits these Thai and Lao vowels in two, but ICU's word dictionaries know only the unsplit
// forms.
bool is_sara_am(char32_t code) {
  return code == 0x0E33 || code == 0x0EB3;
}

constexpr char32_t zero_width_space = 0x200B;

/// What a character folds to where that is not what NFKC gives. Empty for all others.
std::string_view own_folding(char32_t code, WordClass word_class) {
  if (code == U'’') return "'";
  if (word_class != WordClass::words) return {};
  if (code == U'´' || code == U'\u05F3') return "'";  // the second is the Hebrew geresh
  return code == zero_width_space ? " " : "";
}

bool is_spacing_voicing_mark(char32_t code) {
  return code == U'゛' || code == U'゜';
}

void replace_each(std::string& text, std::string_view old, std::string_view replacement) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos;
       at += replacement.size()) {
    text.replace(at, old.size(), replacement);
  }
}

}  // namespace

bool is_word_byte(char byte, WordClass word_class) {
  const bool space = byte == ' ' || (byte >= '\t' && byte <= '\r');
  if (word_class == WordClass::not_space) return !space;
  if (word_class == WordClass::not_python_space) return !space && (byte < 0x1C || byte > 0x1F);
  return utf8::is_alphanumeric(byte) || byte == '_';
}

std::string encode_utf8(char32_t code) {
  std::array<char, U8_MAX_LENGTH> bytes{};
  std::size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, code);
  return {bytes.data(), size};
}

CharTable::CharTable(Folding folding, WordClass word_class, Accents accents, std::string language)
    : folding_(folding),
      word_class_(word_class),
      accents_(accents),
      language_(std::move(language)),
      entries_(cached_codes * sizeof(CharInfo)) {}

void CharTable::fold_sequence(std::string_view sequence, std::string& out) const {
  if (accents_ == Accents::keep) return fold_case_and_width(sequence, out);
  std::string accented;
  fold_case_and_width(sequence, accented);
  out += strip_accents(accented, accents_);
}

void CharTable::fold_case_and_width(std::string_view sequence, std::string& out) const {
  icu::StringByteSink<std::string> sink(&out);
  UErrorCode status = U_ZERO_ERROR;
  if (folding_ == Folding::none) {
    out += sequence;
  } else if (folding_ == Folding::lower) {
    out += lower_case(sequence, language_);
  } else {
    std::string lowered;
    if (folding_ == Folding::casefold && !language_.empty()) {
      sequence = lowered = lower_case(sequence, language_);
    }
    std::string respelled;
    const char* rest = sequence.data();
    const char* end = rest + sequence.size();
    const char32_t first = utf8::next(rest);
    if (const std::string_view own = own_folding(first, word_class_);
        is_sara_am(first) || !own.empty()) {
      out += !own.empty() ? own : utf8::between(sequence.data(), rest);
      sequence = utf8::between(rest, end);
    } else if (folding_ == Folding::casefold &&
               (first == U'İ' || sequence.starts_with("I\u0307"))) {
      respelled.push_back('i');
      respelled += sequence.substr(first == U'İ' ? 2 : 3);
      sequence = respelled;
    }
    // A kana's voicing mark combines with it however it is typed, and is otherwise decoration.
    const bool may_voice = word_class_ == WordClass::words &&
                           sequence.find_first_of("\xE3\xEF") != std::string_view::npos;
    if (may_voice) {
      respelled = std::string(sequence);
      replace_each(respelled, "゛", "\u3099");
      replace_each(respelled, "゜", "\u309A");
      sequence = respelled;
    }
    normalizer_for(folding_).normalizeUTF8(0, icu_piece(sequence), sink, nullptr, status);
    if (may_voice) {
      replace_each(out, "\u3099", " ");
      replace_each(out, "\u309A", " ");
    }
  }
  check_icu(status, "fold the text");
}

CharInfo CharTable::look_up(char32_t code) const {
  const auto icu_code = static_cast<UChar32>(code);
  const bool normalizes = folding_ == Folding::normalize || folding_ == Folding::casefold;
  const std::string written = encode_utf8(code);
  std::string folded;
  const bool is_own = !own_folding(code, word_class_).empty();
  if (!normalizes || is_own || !u_hasBinaryProperty(icu_code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT)) {
    fold_sequence(written, folded);
  }

  CharInfo info{};
  unsigned bits = CharInfo::known | class_flags(icu_code, word_class_);
  if (folded != written) bits |= CharInfo::changes;
  if (normalizes && !is_own && !is_sara_am(code) &&
      (folded.empty() || !normalizer_for(folding_).hasBoundaryBefore(icu_code))) {
    bits |= CharInfo::joins;
  }
  if (word_class_ == WordClass::words && is_spacing_voicing_mark(code)) bits |= CharInfo::joins;
  // Stripping optional accents and a language's case rules both need to see a letter together with
  // its marks.
  if ((accents_ == Accents::strip_optional || !language_.empty()) &&
      u_getCombiningClass(icu_code) != 0) {
    bits |= CharInfo::joins;
  }
  if (folded.size() <= sizeof info.folded_bytes) {
    bits |= folded.copy(info.folded_bytes, folded.size());
  } else {
    bits |= CharInfo::long_fold;
  }
  info.bits = static_cast<std::uint16_t>(bits);
  if (code < cached_codes) entry(code).store(info, std::memory_order_relaxed);
  return info;
}

}  // namespace tfidf
