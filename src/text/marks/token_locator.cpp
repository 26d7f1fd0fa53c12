// Tokenizers fold text and keep no offsets, because counting needs none. So both the text and its
// tokens are reduced to plain letters here, which evens out whatever the tokenizer did, and each
// token is sought after the one before it.
#include "text/marks/token_locator.hpp"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/utf16.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "support/text.hpp"
#include "text/unicode/icu_status.hpp"

namespace tfidf {
namespace {

/// A text without case, width, accents or invisible characters.
struct PlainText {
  explicit PlainText(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2* const folding = unorm2_getNFKCCasefoldInstance(&status);
    check_icu(status, "load its normalization data");
    for (std::size_t at = 0; at < text.size();) {
      const std::size_t start = at;
      const UChar32 code = next_code_point(text, at);
      std::array<UChar, 32> units{};
      const std::int32_t size =
          unorm2_getDecomposition(folding, code, units.data(), units.size(), &status);
      check_icu(status, "decompose a character");
      if (size < 0) add(code, start);
      for (std::int32_t unit = 0; unit < size;) {
        UChar32 part = 0;
        U16_NEXT(units, unit, size, part);
        add(part, start);
      }
    }
    offsets.push_back(text.size());
  }

  void add(UChar32 code, std::size_t offset) {
    if ((U_GET_GC_MASK(code) & U_GC_M_MASK) != 0) return;
    letters.push_back(code == U'’' ? U'\'' : code == U'ı' ? U'i' : static_cast<char32_t>(code));
    offsets.push_back(offset);
  }

  std::u32string letters;
  std::vector<std::size_t> offsets;  ///< of each letter's character in the text, and of the end
};

bool is_hiragana(char32_t code) {
  return code >= U'ぁ' && code <= U'ゖ';
}

/// Whether it is a letter or digit of a script that has spaces between its words.
bool is_spaced(char32_t letter) {
  const auto code = static_cast<UChar32>(letter);
  const int line_break = u_getIntPropertyValue(code, UCHAR_LINE_BREAK);
  return u_isalnum(code) != 0 && line_break != U_LB_IDEOGRAPHIC &&
         line_break != U_LB_COMPLEX_CONTEXT && line_break != U_LB_NONSTARTER &&
         line_break != U_LB_CONDITIONAL_JAPANESE_STARTER;
}

class TokenCursor {
 public:
  explicit TokenCursor(std::string_view text) : text_(text), letters_(text_.letters) {}

  std::optional<TextSpan> take(std::u32string_view token) {
    for (std::size_t at = letters_.find(token, at_); at != std::u32string_view::npos;
         at = letters_.find(token, at + 1)) {
      if (is_whole_word(at, at + token.size())) return move_over(at, at + token.size());
    }
    return std::nullopt;
  }

  /// Finds the inflected form of a token, such as 降っ for 降る. That is the prefix which both
  /// share, and the kana after it up to where the `next` token begins.
  std::optional<TextSpan> take_inflected(std::u32string_view token, std::u32string_view next) {
    constexpr std::size_t longest_ending = 3;
    std::size_t begin = at_;
    while (begin < letters_.size() && letters_[begin] != token[0] &&
           (is_spaced(letters_[begin]) || u_isalnum(static_cast<UChar32>(letters_[begin])) == 0)) {
      ++begin;
    }
    const std::u32string_view rest = letters_.substr(begin);
    const std::size_t shared = std::ranges::mismatch(token, rest).in1 - token.begin();
    // Only a word of kana, such as する, can change its first character.
    if (shared == 0 && (rest.empty() || !is_hiragana(rest[0]) || !is_hiragana(token[0]))) {
      return take(token);
    }
    const std::size_t least = std::max<std::size_t>(shared, 1);
    for (std::size_t size = least; size <= least + longest_ending; ++size) {
      const bool ends_run = size == rest.size() || !is_hiragana(rest[size]);
      if (ends_run || (!next.empty() && rest[size] == next[0]))
        return move_over(begin, begin + size);
      // The next word may be one of those that change their first character.
      if (next == U"する" || next == U"くる") break;
    }
    return move_over(begin, begin + least);
  }

 private:
  /// Digits may follow a word, since `-t logs` takes `node` from `node17`.
  bool is_whole_word(std::size_t begin, std::size_t end) const {
    const auto joins = [&](std::size_t at) {
      return at > 0 && at < letters_.size() && is_spaced(letters_[at - 1]) &&
             is_spaced(letters_[at]);
    };
    const auto is_digit = [&](std::size_t at) {
      return u_isdigit(static_cast<UChar32>(letters_[at])) != 0;
    };
    return !joins(begin) && (!joins(end) || (is_digit(end) && !is_digit(end - 1)));
  }

  /// One character can give several tokens, as ㍿ does. Only the last of them then has a place.
  std::optional<TextSpan> move_over(std::size_t begin, std::size_t end) {
    at_ = end;
    const TextSpan span{text_.offsets[begin], text_.offsets[end]};
    return span.begin < span.end ? std::optional(span) : std::nullopt;
  }

  PlainText text_;
  std::u32string_view letters_;
  std::size_t at_ = 0;
};

}  // namespace

std::vector<std::optional<TextSpan>> locate_tokens(std::string_view text,
                                                   std::span<const std::string> tokens,
                                                   bool has_base_forms) {
  std::vector<std::u32string> plain;
  plain.reserve(tokens.size() + 1);
  for (const std::string& token : tokens) plain.push_back(PlainText(token).letters);
  plain.emplace_back();

  TokenCursor cursor(text);
  std::vector<std::optional<TextSpan>> places(tokens.size());
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const std::u32string& token = plain[index];
    if (token.empty()) continue;
    const bool may_inflect = has_base_forms && is_hiragana(token.back()) && !is_spaced(token[0]);
    places[index] =
        may_inflect ? cursor.take_inflected(token, plain[index + 1]) : cursor.take(token);
  }
  return places;
}

}  // namespace tfidf
