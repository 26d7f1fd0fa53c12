#pragma once

#include <memory>
#include <string_view>

#include "text/term_buffer.hpp"

namespace tfidf {

/// Finds the words in a script that is written without spaces. One per thread.
class WordCutter {
 public:
  virtual ~WordCutter() = default;

  /// Adds the words of `stretch` to `terms`. `stretch` must be folded and padded, and contain only
  /// such a script.
  virtual void cut(std::string_view stretch, TermBuffer& terms) = 0;

  /// Whether it has left out a word for its part of speech.
  virtual bool has_removed() const { return false; }
};

/// Returns as much of the start of `stretch` as should be cut at once, because ICU and MeCab are
/// slow, or fail, on long text. If more text follows, the part's last word may be incomplete, so
/// the caller cuts that word again with the next part.
std::string_view first_part(std::string_view stretch);

/// Makes a cutter that uses ICU's dictionaries, and loads them when they are first needed.
std::unique_ptr<WordCutter> make_icu_cutter();

}  // namespace tfidf
