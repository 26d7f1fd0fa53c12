#pragma once

#include <memory>
#include <string_view>

#include "text/term_buffer.hpp"

namespace tfidf {

/// Finds the words in a script that is written without spaces. One per thread.
class WordCutter {
 public:
  virtual ~WordCutter() = default;

  /// `stretch` is folded and padded, and holds only such a script.
  virtual void cut(std::string_view stretch, TermBuffer& terms) = 0;

  /// Whether it has left out a word for its part of speech.
  virtual bool has_removed() const { return false; }
};

/// The part of a stretch to cut at once: the libraries are slow, or fail, on long ones. Unless the
/// part is the last, its final word may be incomplete and is cut again with the next part.
std::string_view first_part(std::string_view stretch);

/// ICU's dictionaries, loaded when they are first needed.
std::unique_ptr<WordCutter> make_icu_cutter();

}  // namespace tfidf
