#include "output/terminal/text_fitter.hpp"

#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/utext.h>

#include <algorithm>
#include <cstdint>

#include "support/error.hpp"
#include "support/handle.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

unsigned code_point_width(UChar32 code) {
  constexpr UChar32 soft_hyphen = 0xad;
  // These format characters are visible.
  if (code == soft_hyphen || u_hasBinaryProperty(code, UCHAR_PREPENDED_CONCATENATION_MARK) != 0) {
    return 1;
  }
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

Passage printable_passage(const Passage& passage) {
  Passage shown;
  passage.for_each_stretch([&](std::string_view stretch, bool is_marked) {
    const std::size_t begin = shown.text.size();
    shown.text += printable(stretch);
    if (is_marked) shown.marks.push_back({begin, shown.text.size()});
  });
  return shown;
}

/// A mark that runs over several lines is begun and ended on each.
std::string painted_line(const Passage& passage, TextSpan line, std::string_view mark_style) {
  std::string text;
  for (const TextSpan& mark : passage.marks) {
    const std::size_t begin = std::max(mark.begin, line.begin);
    const std::size_t end = std::min(mark.end, line.end);
    if (begin >= end || mark_style.empty()) continue;
    text.append(passage.text, line.begin, begin - line.begin).append(mark_style);
    text.append(passage.text, begin, end - begin).append("\x1b[0m");
    line.begin = end;
  }
  return text.append(passage.text, line.begin, line.end - line.begin);
}

}  // namespace

struct TextFitter::Breaks {
  explicit Breaks(UBreakIteratorType type) {
    UErrorCode status = U_ZERO_ERROR;
    breaks.reset(ubrk_open(type, "", nullptr, 0, &status));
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
  if (text.size() <= width && is_plain_ascii(text)) {
    return {std::string(text), static_cast<unsigned>(text.size())};
  }

  const std::string shown = printable(head);
  if (!graphemes_) graphemes_ = std::make_unique<Breaks>(UBRK_CHARACTER);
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

std::vector<FittedText> TextFitter::wrap(const Passage& passage, unsigned width,
                                         std::string_view mark_style) {
  const bool is_ascii = is_plain_ascii(passage.text);
  if (const std::size_t size = passage.text.size(); is_ascii && size <= width) {
    return {{painted_line(passage, {0, size}, mark_style), static_cast<unsigned>(size)}};
  }
  const Passage shown = printable_passage(passage);
  const std::string_view text = shown.text;
  if (!graphemes_) graphemes_ = std::make_unique<Breaks>(UBRK_CHARACTER);
  if (!lines_) lines_ = std::make_unique<Breaks>(UBRK_LINE);
  graphemes_->start(text);
  lines_->start(text);

  // Where each grapheme starts, and how many cells lie before it.
  std::vector<std::size_t> starts{0};
  std::vector<unsigned> cells{0};
  while (starts.back() < text.size()) {
    const std::size_t at = starts.back();
    starts.push_back(is_ascii ? at + 1 : ubrk_next(graphemes_->breaks.get()));
    cells.push_back(cells.back() +
                    (is_ascii ? 1 : grapheme_width(text.substr(at, starts.back() - at))));
  }
  const std::size_t count = starts.size() - 1;
  const auto is_space = [&](std::size_t grapheme) {
    return text.substr(starts[grapheme], starts[grapheme + 1] - starts[grapheme]) == " ";
  };

  std::vector<FittedText> lines;
  for (std::size_t first = 0; first < count;) {
    std::size_t next = first + 1;
    while (next < count && cells[next + 1] - cells[first] <= width) ++next;
    if (next < count && !is_space(next)) {
      const std::size_t word =
          ubrk_preceding(lines_->breaks.get(), static_cast<std::int32_t>(starts[next + 1]));
      const std::size_t before_word = std::ranges::lower_bound(starts, word) - starts.begin();
      // A word that would leave most of the line empty is broken instead.
      if (before_word > first && cells[before_word] - cells[first] >= width / 4) {
        next = std::min(next, before_word);
      }
    }
    std::size_t last = next;
    while (next < count && last > first && is_space(last - 1)) --last;
    lines.push_back({painted_line(shown, {starts[first], starts[last]}, mark_style),
                     cells[last] - cells[first]});
    first = next;
    while (first < count && is_space(first)) ++first;
  }
  return lines;
}

}  // namespace tfidf
