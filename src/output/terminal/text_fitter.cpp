#include "output/terminal/text_fitter.hpp"

#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/utext.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/handle.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

unsigned code_point_width(UChar32 code) {
  constexpr UChar32 soft_hyphen = 0xad;
  if (code == soft_hyphen) return 1;
  if ((U_GET_GC_MASK(code) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) return 0;
  const int jamo = u_getIntPropertyValue(code, UCHAR_HANGUL_SYLLABLE_TYPE);
  if (jamo == U_HST_VOWEL_JAMO || jamo == U_HST_TRAILING_JAMO) return 0;
  const int width = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

/// An emoji takes two cells however many characters make it up.
unsigned grapheme_width(std::string_view grapheme) {
  constexpr UChar32 emoji_selector = 0xfe0f;
  unsigned width = 0;
  bool emoji = false;
  for (std::size_t at = 0; at < grapheme.size();) {
    const bool first = at == 0;
    const UChar32 code = next_code_point(grapheme, at);
    if (first) emoji = u_hasBinaryProperty(code, UCHAR_EMOJI) != 0;
    width += code == emoji_selector && emoji ? 1 : code_point_width(code);
  }
  return emoji ? std::min(width, 2U) : width;
}

void check_grapheme_status(UErrorCode status) {
  if (U_FAILURE(status)) fail("ICU cannot measure text for the table: {}", u_errorName(status));
}

}  // namespace

struct TextFitter::Graphemes {
  Graphemes() {
    UErrorCode status = U_ZERO_ERROR;
    breaks.reset(ubrk_open(UBRK_CHARACTER, "", nullptr, 0, &status));
    source.reset(utext_openUTF8(nullptr, "", 0, &status));
    check_grapheme_status(status);
  }

  void start(std::string_view text) const {
    UErrorCode status = U_ZERO_ERROR;
    utext_openUTF8(source.get(), text.data(), static_cast<std::int64_t>(text.size()), &status);
    ubrk_setUText(breaks.get(), source.get(), &status);
    check_grapheme_status(status);
  }

  Handle<UText, utext_close> source;
  Handle<UBreakIterator, ubrk_close> breaks;
};

TextFitter::TextFitter() = default;
TextFitter::~TextFitter() = default;

FittedText TextFitter::fit(std::string_view text, unsigned width) {
  constexpr std::size_t most_bytes_in_a_cell = 32;
  const std::string_view head = utf8_prefix(text, (width + 1) * most_bytes_in_a_cell);
  const bool ascii = std::all_of(head.begin(), head.end(),
                                 [](unsigned char byte) { return byte >= 0x20 && byte < 0x7f; });
  if (ascii && text.size() <= width) return {std::string(text), static_cast<unsigned>(text.size())};

  const std::string shown = printable(head);
  if (!graphemes_) graphemes_ = std::make_unique<Graphemes>();
  graphemes_->start(shown);
  unsigned used = 0;
  std::size_t cut = 0;  // the last place that leaves a cell for the ellipsis
  unsigned used_at_cut = 0;
  for (std::size_t at = 0; at < shown.size() && used <= width;) {
    const std::size_t end = ubrk_next(graphemes_->breaks.get());
    used += grapheme_width(std::string_view(shown).substr(at, end - at));
    at = end;
    if (used >= width) continue;
    cut = at;
    used_at_cut = used;
  }
  if (used <= width && head.size() == text.size()) return {shown, used};
  return {shown.substr(0, cut) + "…", used_at_cut + 1};
}

}  // namespace tfidf
