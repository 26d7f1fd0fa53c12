#pragma once

#include <unicode/ubrk.h>

#include <array>
#include <cstdint>
#include <string_view>

#include "support/handle.hpp"
#include "text/term_buffer.hpp"

namespace tfidf {

/// Finds the words in a script that is written without spaces. One per thread.
class WordCutter {
 public:
  /// The most text that ICU or MeCab is given at once. See `first_part`.
  static constexpr std::size_t part_bytes = 2048;

  /// Adds the words of `stretch` to `terms`. `stretch` must be folded and padded, and contain only
  /// such a script. ICU's dictionaries are loaded when they are first needed.
  void cut(std::string_view stretch, TermBuffer& terms);

 private:
  void load(std::string_view part);

  Handle<UBreakIterator, ubrk_close> breaks_;
  std::array<UChar, part_bytes> units_{};
  std::array<std::uint16_t, part_bytes + 1> offsets_{};  ///< each UTF-16 unit's byte offset
};

/// Finds Japanese words with the help of all the text around them. One per thread.
class SentenceCutter {
 public:
  virtual ~SentenceCutter() = default;

  /// `text` must be folded and padded, and must last until its runs have been cut.
  virtual void start(std::string_view text) = 0;

  /// Takes each run of word characters in turn. Adds its words to `terms` if it is Japanese, or is
  /// part of a dictionary's word that also has Japanese in it. Otherwise returns false.
  virtual bool cut(std::string_view run, TermBuffer& terms) = 0;

  /// Whether it has left out a word for its part of speech.
  virtual bool has_removed() const = 0;
};

/// Returns as much of the start of `stretch` as should be cut at once, because ICU and MeCab are
/// slow, or fail, on long text. If more text follows, the part's last word may be incomplete, so
/// the caller cuts that word again with the next part.
std::string_view first_part(std::string_view stretch);

}  // namespace tfidf
