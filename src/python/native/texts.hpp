// Where documents come from. All of this runs on the thread that called from Python, because an
// iterator such as a database cursor may belong to it.
#pragma once

#include <pybind11/pybind11.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "options/settings.hpp"

namespace tfidf::python {

namespace py = pybind11;

class DisputedCharacters;

/// Consecutive documents, which any thread may read without the GIL.
struct Chunk {
  static constexpr std::size_t usual_bytes = std::size_t{256} << 10;

  std::vector<std::string_view> texts;
  std::string bytes;            ///< what the texts point into, if they had to be copied
  std::shared_ptr<void> owner;  ///< what they point into otherwise

  void clear();

  /// Makes `texts` the parts of `bytes` that end at these offsets.
  void cut_at(const std::vector<std::size_t>& ends);
};

class Texts {
 public:
  virtual ~Texts() = default;

  /// Fills an empty chunk, and returns whether more may follow. The caller holds the GIL.
  virtual bool fill(Chunk& chunk) = 0;

  /// Whether a text that starts with `term_list_mark` is a list of terms.
  virtual bool has_term_lists() const { return false; }
};

/// `decode(item, row)` gives the `str` of an item that is not one. `analyze(item, row)`, unless it
/// is None, gives the terms of a text that cannot be passed on as it is. If `decode` is None, every
/// item goes to `analyze`. See `put_term_list` for `spell`.
///
/// A text with a `disputed` character outside ASCII goes to `analyze` too, unless `disputed` is
/// null. The job could find those, but its threads take far longer to ask Python about a character.
std::shared_ptr<Texts> iterable_texts(const py::iterable& items, py::object decode,
                                      py::object analyze, py::object spell,
                                      std::shared_ptr<DisputedCharacters> disputed);

/// Reads a column of strings in place, from the capsule of `__arrow_c_stream__`. It returns null if
/// the column has another type. `refuse_null(row)` must raise. If it is None, a null is empty.
std::shared_ptr<Texts> arrow_texts(const py::capsule& stream, py::object refuse_null);

/// The documents of files, for the cases in which Python has to see them.
std::shared_ptr<Texts> file_texts(std::vector<std::string> paths, Settings settings);

/// U+10FFFF, which Unicode reserves for a program's own use.
inline constexpr std::string_view term_list_mark = "\xF4\x8F\xBF\xBF";

/// Appends the mark, and then each term as its length in decimal, a colon and its bytes. A term is
/// UTF-8 that is not empty and does not start with the mark; `spell` gives one for any other token.
void put_term_list(std::string& out, const py::handle& tokens, const py::handle& spell);

/// Takes the first term from what follows the mark.
std::string_view take_listed_term(std::string_view& list);

}  // namespace tfidf::python
