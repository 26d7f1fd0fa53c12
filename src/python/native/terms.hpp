// Terms exactly as scikit-learn would give them. The native rules make them where they can, and
// Python does where they cannot.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/reading.hpp"
#include "python/native/gil.hpp"
#include "python/native/texts.hpp"
#include "support/storage/buffer.hpp"

namespace tfidf::python {

/// The characters that Python and the native rules read differently, as they do when their Unicode
/// versions differ. Python is asked about each character when it first occurs. Thread-safe.
class DisputedCharacters {
 public:
  /// `agrees(character)` returns whether both read it alike.
  explicit DisputedCharacters(py::object agrees);

  /// `text` is valid UTF-8, and padded.
  bool occur_in(std::string_view text);

  bool is_disputed(char32_t code, KeptGil& gil) {
    const Verdict verdict = std::atomic_ref(verdicts_[code]).load(std::memory_order_relaxed);
    return (verdict != Verdict::unknown ? verdict : ask(code, gil)) == Verdict::disputed;
  }

 private:
  enum class Verdict : std::uint8_t { unknown, agreed, disputed };
  Verdict ask(char32_t code, KeptGil& gil);

  py::object agrees_;
  Buffer<Verdict> verdicts_;  ///< by code point
};

/// scikit-learn's `strip_accents="ascii"`, after lowering the case if that is wanted. It can be
/// done a character at a time, since all that depends on a neighbour lies outside ASCII and is
/// dropped. Python is asked about each character when it first occurs. Thread-safe.
class AsciiFolding {
 public:
  /// `fold(character)` returns the ASCII that is left of a character outside it.
  AsciiFolding(py::object fold, bool lowercase);

  /// `text` is valid UTF-8, and padded. The result lies in `storage`, and is padded too.
  std::string_view apply(std::string_view text, std::string& storage);

 private:
  /// The longest text is "rads2", from U+33AF.
  struct Folded {
    std::array<char, 6> text;
    std::uint8_t size;
    bool is_known;
  };
  Folded folded(char32_t code, KeptGil& gil);

  py::object fold_;
  bool lowercase_;
  Buffer<std::uint64_t> known_;  ///< the bits of each code point's `Folded`
};

/// The documents of one call, and Python's part in analysing them.
struct Documents {
  std::shared_ptr<Texts> texts;  ///< null if the paths are read instead
  std::vector<std::string> paths;
  InputOptions input;

  /// If set, a text with one of these characters goes to `analyze(text, None)`.
  std::shared_ptr<DisputedCharacters> disputed;
  py::object analyze;
  py::object spell;  ///< see `put_term_list`

  /// If set, the native rules get each text through this. `analyze` still gets the original.
  std::shared_ptr<AsciiFolding> folding;
};

/// Gives the terms of one of the documents. Thread-safe.
void analyze_exactly(const Documents& documents, std::string_view text, Analyzer& native,
                     TermSink& sink);

/// The same as an analyzer, which `documents` outlives. It takes many lines at once where none of
/// them needs Python.
std::unique_ptr<Analyzer> exact_analyzer(const Documents& documents,
                                         std::unique_ptr<Analyzer> native);

}  // namespace tfidf::python
